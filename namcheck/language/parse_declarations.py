"""The grammar of a module: its declarations, networks among them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial

from ..asm.machine import Constant, Family, Units, Wiring
from ..asm.source import NOWHERE, InputError, Source, Span, suggest
from ..asm.syntax import Apply, Binder, Expression, Literal, Node, Operation
from ..asm.types import INT
from .parse_rules import RuleParser

FUNCTIONS = ("static", "controlled", "monitored", "interaction", "ghost", "derived")
PROPERTIES = ("invariant", "transition", "reachable", "progress", "energy", "gradient", "distribution", "lemma")
TYPES = ("enum", "domain", "record", "type", "kind")
MODIFIERS = ("abstract", "override", "extend")
_OTHERS = (
    "rule",
    "admit",
    "environment",
    "network",
    "use",
    "assume",
    "initially",
    "boundary",
    "on",
    "default",
    "training",
)
_WIRING = ("let", "require", "units", "reserve", "link", "share", "input", "output")
_CLAIMS = {"energy": "amount", "gradient": "...", "distribution": "..."}
_PARTS = {
    "gradient": "its lines are `loss E when p`, `until q` and `w(i) changes by -rate * slope`",
    "distribution": "its lines are `over x(i) in {-1, 1}`, `proportional to f`, `when p` and `chain when q`",
}


@dataclass
class Item:
    """A parameter, a field, an enum's member, or a part of `training` or of a property."""

    name: str
    span: Span
    type: Expression | None = None
    value: Expression | None = None
    variadic: bool = False


@dataclass
class Declaration:
    word: str
    name: str
    span: Span
    modifier: str = ""
    items: tuple[Item, ...] = ()
    type: Expression | None = None
    body: Node | None = None
    arbitrary: bool = False
    sample: Expression | None = None
    conditions: tuple[Expression, ...] = ()
    claim: Span = NOWHERE  # what a property says
    measure: tuple[Expression, ...] = ()
    statements: tuple[Family | Wiring | Constant, ...] = ()


def parse_module(source: Source) -> list[Declaration]:
    parser = DeclarationParser(source)
    if parser.ahead.kind == "end":
        return []
    return [declaration for line in parser.lines(parser.declarations, "a declaration") for declaration in line]


def parse_expression(source: Source) -> Expression:
    parser = DeclarationParser(source)
    expression = parser.expression()
    if parser.ahead.kind != "end":
        raise parser.unexpected("nothing more", "give one value; decimals are written as in 0.5")
    return expression


class DeclarationParser(RuleParser):
    def declarations(self) -> list[Declaration]:
        modifier = self.advance().text if self.at(*MODIFIERS) else ""
        words = (*FUNCTIONS, *PROPERTIES, *TYPES, *_OTHERS)
        if not self.at(*words):
            hint = suggest(self.token.text, words + MODIFIERS, "the lines of a rule must be indented")
            raise self.unexpected("a declaration", hint)
        keyword = self.advance()
        word = keyword.text
        if word == "kind":
            names = self.separated(self.name)
            self.expect("of", "write `kind A, B of Unit`")
            self.expect("Unit")
            return [Declaration(word, name.text, name.span, modifier) for name in names]
        declaration = Declaration(word, "", keyword.span, modifier)
        if word in (*FUNCTIONS, *PROPERTIES, *TYPES, "rule", "network", "admit") or (
            word == "environment" and not self.at("=")
        ):
            name = self.name()
            declaration.name, declaration.span = name.text, name.span
        if word in FUNCTIONS:
            self._function(declaration)
        elif word in TYPES:
            self._type(declaration)
        elif word in (*PROPERTIES, "admit"):
            self._property(declaration)
        else:
            self._other(declaration)
        return [declaration]

    def _function(self, function: Declaration) -> None:
        function.items = self._parameters()
        if function.modifier != "override" or self.at(":"):
            self.expect(":", f"give it a type, as in `{function.word} {function.name}: real`")
            function.type = self.type()
        if self.accept("="):
            function.arbitrary = self.accept("arbitrary")
            function.body = None if function.arbitrary else self.expression()
        elif self.at(":="):
            raise self.unexpected("`=`", "a declaration gives its value with `=`")
        if self.accept("~"):
            function.sample = self.expression()

    def _parameters(self) -> tuple[Item, ...]:
        return self.enclosed(self._typed, ")") if self.accept("(") else ()

    def _typed(self) -> Item:
        item = self._item()
        self.expect(":", f"give it a type, as in `{item.name}: int`")
        item.type = self.type()
        return item

    def _item(self) -> Item:
        name = self.name()
        return Item(name.text, name.span)

    def _type(self, type: Declaration) -> None:
        if type.modifier == "abstract":
            return
        self.expect("=")
        if type.word == "enum":
            type.items = self.separated(self._item, "|")
        elif type.word == "record":
            self.expect("{", "write `record Name = {field: type, ...}`")
            type.items = self.enclosed(self._typed, "}")
        else:
            type.type = self.type()

    def _property(self, property: Declaration) -> None:
        self.expect(":", f"write `{property.word} name: {_CLAIMS.get(property.word, 'condition')}`")
        start = self.ahead.span
        if property.word in _PARTS:
            lines = self.lines(partial(self._parts, property.word), f"the lines of a {property.word}")
            property.items = tuple(part for line in lines for part in line)
        else:
            property.conditions = (self.expression(),)
        if property.word == "energy":
            property.items = tuple(self._when())
        elif property.word == "progress":
            self.expect("leadsto", "write `progress name: p leadsto q`")
            property.conditions += (self.expression(),)
        property.claim = self.since(start)
        if property.word == "progress" and self.accept("decreases"):
            property.measure = self.separated(self.expression)

    def _parts(self, form: str) -> list[Item]:
        """A line of a `gradient` or a `distribution`. An item's `type` is the location that the line is about."""
        start, word = self.token.span, self.token.text
        if form == "gradient" and (word not in ("loss", "until") or self.followed_by("changes")):
            weights = self.application()
            self.expect("changes", _PARTS[form])
            self.expect("by", _PARTS[form])
            return [Item("changes", start, weights, self.expression())]
        if not self.accept(*(("loss", "until") if form == "gradient" else ("over", "proportional", "when", "chain"))):
            raise self.unexpected("a line of a distribution", _PARTS[form])
        if word == "over":
            return [Item(word, start, self.application(), self.expression() if self.accept("in") else None)]
        if word in ("proportional", "chain"):
            self.expect("to" if word == "proportional" else "when", _PARTS[form])
        return [Item(word, start, value=self.expression()), *(self._when() if word == "loss" else ())]

    def _when(self) -> list[Item]:
        return [Item("when", self.advance().span, value=self.expression())] if self.at("when") else []

    def _other(self, declaration: Declaration) -> None:
        start = self.token.span
        match declaration.word:
            case "rule" | "environment":
                declaration.name = declaration.name or "environment"
                declaration.items = self._parameters() if declaration.word == "rule" else ()
                if declaration.modifier != "abstract":
                    self.expect("=", f"write `{declaration.word} {declaration.name} = ...`")
                    declaration.body = self.block()
            case "use":
                declaration.name = "/".join(part.text for part in self.separated(self.name, "."))
                declaration.span = self.since(start)
            case "on":
                self._observer(declaration)
            case "training":
                declaration.name, declaration.items = "training", self.lines(self._assigned, "`part = function`")
            case "network":
                declaration.items = self.enclosed(self._network_parameter, ")") if self.accept("(") else ()
                self.expect("=")
                lines = self.lines(self._network_statements, "the network's units and links")
                declaration.statements = tuple(statement for line in lines for statement in line)
            case _:
                if declaration.word == "default":
                    self.expect("network", "write `default network name(arguments)`")
                declaration.conditions = (self.expression(),)

    def _observer(self, observer: Declaration) -> None:
        if not self.at("step", "read", "write"):
            raise self.unexpected("`step`, `read` or `write`")
        observer.word = f"on {self.advance().text}"
        if observer.word != "on step":
            name = self.name()
            observer.name, observer.span = name.text, name.span
            observer.items = self.enclosed(self._item, ")") if self.accept("(") else ()
        self.expect("do")
        observer.body = self.block()

    def _assigned(self) -> Item:
        item = self._item()
        self.expect("=")
        item.value = self.expression()
        return item

    def _network_parameter(self) -> Item:
        variadic = self.accept("*")
        item = self._item()
        item.variadic = variadic
        item.type = self.type() if self.accept(":") else None
        item.value = self.expression() if self.accept("=") else None
        return item

    def _network_statements(self) -> list[Family | Wiring | Constant]:
        start, verb = self.token.span, self.token.text
        if (self.followed_by("(") and verb != "require") or not self.accept(*_WIRING):
            if not self.followed_by("("):
                raise self.unexpected("a statement of a network", suggest(verb, _WIRING, ", ".join(_WIRING)))
            function, _ = self.name().text, self.advance()
            units = self.enclosed(self._units, ")")
            self.expect(":=")
            return [Wiring(":=", units, self.expression(), self._condition(), function, span=self.since(start))]
        if verb == "let":
            item = self._assigned()
            return [Constant(item.name, item.value or Expression(), span=item.span)]
        if verb == "require":
            return [Constant("", self.expression(), span=self.since(start))]
        if verb in ("units", "reserve"):
            return [*self._families(reserve=verb == "reserve")]
        units = self.separated(self._units, {"link": "->", "share": "with"}.get(verb, ","))
        if (verb == "link" and len(units) < 2) or (verb == "share" and len(units) != 2):
            raise InputError(f"`{verb}` joins units", self.since(start), "write `link a -> b` or `share a with b`")
        value = self.expression() if verb == "input" and self.accept("reads") else None
        return [Wiring(verb, units, value, self._condition(), span=self.since(start))]

    def _families(self, reserve: bool) -> list[Family]:
        shapes = self.separated(self._units)
        self.expect(":", "write `units name[count]: Kind`")
        kind, condition = self.name("a kind").text, self._condition()
        filters = (condition,) if condition else ()
        return [
            Family(shape.family, kind, (*map(_index_binder, shape.indices), *filters), reserve, span=shape.span)
            for shape in shapes
        ]

    def _units(self) -> Units:
        name = self.name("a family of units")
        indices = self.enclosed(self.expression, "]") if self.accept("[") else ()
        return Units(name.text, indices, span=self.since(name.span))

    def _condition(self) -> Expression | None:
        return self.expression() if self.accept("if") else None


def _index_binder(count: Expression) -> Binder:
    """`3` and `i < 3` both count from 0 to 2; the second names the index for those after it."""
    name, span = f"<{count.span.start}>", count.span
    match count:
        case Operation("<", (Apply(name=index, arguments=()), limit)):
            name, count = index, limit
    last = Operation("+", (Literal(-1, type=INT), count), span=count.span)
    return Binder(name, Operation("..", (Literal(0, type=INT), last), span=span), span=span)
