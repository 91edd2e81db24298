"""From a program's declarations to a checked machine."""

from __future__ import annotations

from dataclasses import replace

from ..asm.footprint import Footprints
from ..asm.machine import BUILT_IN, DYNAMIC, ENVIRONMENT, STEP, STORED, Definition, Parameter, Property, Role
from ..asm.source import InputError, Span, counted, suggest
from ..asm.syntax import (
    Apply,
    Call,
    Conditional,
    Expression,
    If,
    Let,
    LetIn,
    Literal,
    Node,
    Operation,
    Parallel,
    Rule,
    Variable,
)
from ..asm.types import BOOL, INT, SetOf, is_number, set_of
from .check_forms import FORMS
from .check_networks import check_network, check_network_call
from .check_rules import RuleChecker
from .effects import check_effects
from .modules import Program
from .names import Names
from .parse_declarations import PROPERTIES, Declaration
from .signatures import convert, mismatch

TRAINING_PARTS = ("features", "targets", "request", "lesson", "recall", "prediction", "loss", "watch", "passes")


class MachineChecker(RuleChecker):
    """Once built, `machine` is complete, and the checker still serves for expressions from the command line."""

    def __init__(self, program: Program, settings: dict[str, Expression]) -> None:
        super().__init__(Names(program))
        self.machine = self.names.machine
        self.machine.root = program.root
        self.machine.properties = {name: Property(name, "built-in") for name in BUILT_IN}
        self._step: list[Rule] = [Call("main", site="main")]
        for definition in list(self.definitions.values()):
            self.start_definition()
            self._define(definition, settings.get(definition.name))
        for (space, name), (*_, declaration) in program.named.items():
            if space == "network":
                self.machine.networks[name] = check_network(declaration, self)
            elif space == "training":
                self._training(declaration)
            elif space == "admit":
                self.machine.admits[name] = self.expect(declaration.conditions[0], BOOL, {})
        for declaration in program.others:
            self._declare(declaration)
        for name, span in program.assertions.items():
            self._add_property(Property(name, "assert", span=span))
        self._compose(program)
        for name, (low, high) in self.names.domain_ends.items():
            self.machine.domains[name] = self.expect(low, INT, {}), self.expect(high, INT, {})
        self._assume_monitored_admits()
        check_effects(self.machine)

    def _assume_monitored_admits(self) -> None:
        """Links that are monitored are new in every state, so what is asked of them is an assumption."""
        footprints = Footprints(self.machine)
        for name, condition in list(self.machine.admits.items()):
            if any(self.definitions[read].role is Role.MONITORED for read in footprints.of(condition).reads):
                self.machine.assumptions.append(self.machine.admits.pop(name))

    def _define(self, definition: Definition, setting: Expression | None) -> None:
        cases = self.names.cases(definition.name)
        if definition.role in STORED:
            self._first_value(definition, cases[0], setting)
            return
        # The most specific case comes first.
        arms = sorted((self._case(definition, case) for case in cases), key=lambda arm: -len(arm[0]))
        tests = [(_conjunction(kinds), body) for kinds, body in arms if kinds]
        general = next((body for kinds, body in arms if not kinds), None)
        units = tuple(Variable(f"<{p.name}>", type=p.type) for p in definition.parameters)
        uncovered = Operation("uncovered", units, type=definition.type, span=definition.span)
        if not tests:
            definition.body = general
        elif definition.role is Role.DERIVED:
            definition.body = Conditional(tuple(tests), general or uncovered, type=definition.type)  # type: ignore[arg-type]
        else:
            definition.body = If(tuple(tests), general or Let("<none>", uncovered, Parallel()))  # type: ignore[arg-type]
        definition.parameters = tuple(Parameter(f"<{p.name}>", p.type) for p in definition.parameters)

    def _case(self, definition: Definition, case: Declaration) -> tuple[list[Expression], Node]:
        """The kind tests that select a case, and its body with its own names for the shared parameters."""
        own = self.names.parameters(case.items)
        scope = {parameter.name: parameter.type for parameter in own}
        body: Expression | Rule
        if isinstance(case.body, Rule):
            body = self.rule(case.body, scope)
        elif isinstance(case.body, Expression) and case.type and not case.sample:
            body = convert(self.expect(case.body, self.names.type(case.type), scope), definition.type)
        else:
            raise InputError(f"`{case.name}` needs a definition", case.span, "a derived function is `= expression`")
        tests: list[Expression] = []
        for parameter, shared in zip(own, definition.parameters, strict=True):
            value = Variable(f"<{shared.name}>", type=parameter.type)
            if parameter.type != shared.type:
                members = Operation("members", (), type=set_of(parameter.type))
                tests.append(Operation("is", (replace(value, type=shared.type), members), type=BOOL))
            if isinstance(body, Rule):
                body = Let(parameter.name, value, body)
            else:
                body = LetIn(parameter.name, value, body, type=body.type, span=body.span)
        return tests, body

    def _first_value(self, function: Definition, declaration: Declaration, setting: Expression | None) -> None:
        function.parameters = self.names.parameters(declaration.items)
        scope = {parameter.name: parameter.type for parameter in function.parameters}
        if function.role is Role.MONITORED and declaration.body:
            hint = "constrain it with `assume`, or declare it `static`"
            raise InputError(f"`{function.name}` is monitored, so the environment gives its value", function.span, hint)
        value = setting or declaration.body
        if isinstance(value, Expression):
            function.body = self.expect(value, function.type, scope)
        elif function.role in DYNAMIC and not declaration.arbitrary:
            function.body = Literal(None)
        if declaration.sample:
            if function.body and not setting:
                raise InputError("only a free value is drawn", declaration.sample.span, "write `= arbitrary ~ ...`")
            function.sample = self.expect(declaration.sample, function.type, scope)

    def _declare(self, declaration: Declaration) -> None:
        machine, word = self.machine, declaration.word
        if word.startswith("on "):
            self._observer(declaration)
        elif word == "default":
            machine.default_network = check_network_call(declaration.conditions[0], self)
        elif word in FORMS:
            self._add_property(FORMS[word](declaration, self))
        else:
            conditions = tuple(self.expect(condition, BOOL, {}) for condition in declaration.conditions)
            if word in PROPERTIES:
                measure = tuple(map(self._measure, declaration.measure))
                self._add_property(Property(declaration.name, word, conditions, declaration.span, measure))
            elif word == "boundary":
                if machine.boundary:
                    message = f"there is already a boundary at {machine.boundary.span.place}"
                    raise InputError(message, declaration.span, "a spec has at most one")
                machine.boundary = conditions[0]
            else:
                (machine.assumptions if word == "assume" else machine.initially).extend(conditions)

    def _measure(self, written: Expression) -> Expression:
        measure = self.check(written, {})
        if not is_number(measure.type) and not isinstance(measure.type, SetOf):
            raise mismatch(measure, "a number or a set", "what `decreases` must get smaller")
        return measure

    def _add_property(self, property: Property) -> None:
        if old := self.machine.properties.get(property.name):
            where = "built in" if old.form == "built-in" else f"already a property, at {old.span.place}"
            raise InputError(f"`{property.name}` is {where}", property.span, "choose another name")
        self.machine.properties[property.name] = property

    def _observer(self, declaration: Declaration) -> None:
        name, span = f"<{declaration.word} {len(self.definitions)}>", declaration.span
        parameters: tuple[Parameter, ...] = ()
        if declaration.word == "on step":
            self._step.append(Call(name))
        else:
            function = self.definitions.get(declaration.name)
            if not function:
                raise self.unknown(declaration.name, {}, span)
            if function.role not in STORED or function.role is Role.GHOST:
                hint = "observe a static, controlled, monitored or interaction function"
                raise InputError(f"`{function.name}` is {function.role}, and cannot be observed", span, hint)
            if len(declaration.items) != len(function.parameters):
                message = f"`{function.name}` has {counted(len(function.parameters), 'parameter')}"
                raise InputError(message, span, "give each a name, as in `on write f(x, y) do`")
            pairs = zip(declaration.items, function.parameters, strict=True)
            parameters = tuple(Parameter(item.name, parameter.type) for item, parameter in pairs)
            observers = self.machine.on_read if declaration.word == "on read" else self.machine.on_write
            observers.setdefault(function.name, []).append(name)
        assert isinstance(declaration.body, Rule)
        body = self.rule(declaration.body, {parameter.name: parameter.type for parameter in parameters})
        self.definitions[name] = Definition(name, Role.OBSERVER, parameters, body=body, span=span)

    def _training(self, declaration: Declaration) -> None:
        for item in declaration.items:
            if item.name not in TRAINING_PARTS:
                hint = suggest(item.name, TRAINING_PARTS, f"its parts are: {', '.join(TRAINING_PARTS)}")
                raise InputError(f"training has no part `{item.name}`", item.span, hint)
            if not isinstance(item.value, Apply) or item.value.arguments:
                raise InputError(f"`{item.name}` takes the name of a function", item.span, "declare it `derived`")
            if item.value.name not in self.definitions:
                raise self.unknown(item.value.name, {}, item.value.span)
            self.machine.training[item.name] = item.value.name

    def _compose(self, program: Program) -> None:
        main = self.definitions.get("main")
        if not main or main.role is not Role.RULE or main.parameters:
            span = main.span if main else Span(program.root, 0, 0)
            raise InputError("the spec has no `rule main` without parameters", span, "that rule is the machine's step")
        environments = tuple(Call(rule.name, site=rule.name) for rule in self.machine.with_role(Role.ENVIRONMENT))
        self.definitions[STEP] = Definition(STEP, Role.RULE, body=Parallel(tuple(self._step)))
        self.definitions[ENVIRONMENT] = Definition(ENVIRONMENT, Role.RULE, body=Parallel(environments))
        networks = list(self.machine.networks.values())
        default = self.machine.default_network
        own = [
            plan for plan in networks if plan.span.source is program.root and len(plan.defaults) == len(plan.parameters)
        ]
        if own and not (default and default.span.source is program.root):
            self.machine.default_network = check_network_call(Apply(own[0].name, span=own[0].span), self)


def _conjunction(conditions: list[Expression]) -> Expression:
    first, *rest = conditions
    return Operation("and", (first, _conjunction(rest)), type=BOOL) if rest else first
