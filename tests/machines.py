"""Small well-typed machines as text, for differential tests.

Expressions and rules are safe by construction, except where `risky` lets one leave a range, use undef or clash.
In a `finite` machine every free value is finite and a draw is only compared with 0.5, so its runs can be listed.
"""

import itertools
from textwrap import indent
from typing import NamedTuple

from hypothesis import strategies

TYPES = """\
domain D = 0..2
domain N = -2..1
enum E = red | green | blue
record R = {key: D, flag: bool}
record Box = {items: set[D], queue: list[int], weight: real}
domain Wide = -5000..5000
"""
SHORT = "list[D, 0..2]"
LITERALS = {
    "bool": ["true", "false"],
    "int": ["0", "1", "1", "2", "3", "(-1)", "(-2)", "5"],
    "real": ["0.0", "0.5", "1.5", "(-0.5)", "(-2.5)", "2.0", "0.25", "1"],
    "D": ["0", "1", "2"],
    "N": ["(-2)", "(-1)", "0", "1"],
    "E": ["red", "green", "blue"],
    "R": ["R(0, true)", "R(2, false)", "R(flag = false, key = 1)"],
    "set[D]": ["{0}", "{1, 2}", "D", "({0} - {0})"],
    "set[int]": ["{-1, 3}", "{2}", "(0..1)", "(1..0)"],
    "set[E]": ["{red}", "E", "{green, blue}"],
    "set[R]": ["{R(0, true)}", "{R(1, false), R(1, true)}"],
    "set[real]": ["{0.5}", "{1.0, -1.5}"],
    SHORT: ["[1]", "[2, 0]", "[1, 1]"],
    "list[int]": ["[3]", "[0, -1, 0]", "[n for n in 1..0]"],
    "list[R]": ["[R(0, true)]", "[R(1, false), R(2, true)]"],
    "Wide": ["0", "1", "(-1)", "5000"],
    "Box": ["Box({}, [], 0)", "Box({1}, [1, 2], 0.5)"],
    "set[bool]": ["{true}", "bool"],
    "set[set[D]]": ["{{0}, {1, 2}}", "{{1}}"],
    "list[list[int]]": ["[[1], [0, 2]]", "[[3]]"],
}
ELEMENTS = {type: type[type.index("[") + 1 : -1].split(",")[0] for type in LITERALS if "[" in type}
SERVES_AS = {
    "int": ("D", "N", "Wide"),
    "Wide": ("D", "N"),
    "real": ("int", "D"),
    "set[int]": ("set[D]",),
    "list[int]": (SHORT,),
}
STORED = ["bool", "int", "int", "D", "D", "N", "E", "real", *LITERALS]
KEYS = ["D", "D", "D", "int", "int", "bool", "E", "N", "R", "set[D]", "real", "Wide", "Box", "set[int]", SHORT]

# In a form, <T> stands for an expression of type T.
FORMS = {
    "bool": [
        *(f"<bool> {operator} <bool>" for operator in ("and", "or", "implies", "==")),
        *(f"<{type}> {operator} <{type}>" for operator in ("<", "<=", ">", ">=") for type in ("int", "real")),
        *(f"<{type}> {operator} <{type}>" for operator in ("==", "!=") for type in ("int", "D", "E")),
        *("not <bool>", "<int> < <int> <= <int>", "<R>.flag", "<int> in <int>..<int>", "<int> in N", "<real> == <int>"),
        *("<int> not in <set[int]>", "<D> in <set[D]>", "<set[D]> <= <set[int]>", "<int> in <list[int]>"),
        *("<R> in <set[R]>", "<E> in <set[E]>", "<real> in <set[real]>", "<set[D]> in <set[set[D]]>"),
    ],
    "int": [
        *("<int> + <int>", "<int> + 1", "<int> - <int>", "<int> * <N>", "-<int>", "abs(<int>)", "relu(<int>)"),
        *("<int> // 2", "<int> // -2", "<int> % 3", "<int> % -3", "<int> // (<D> + 1)", "<int> % (<N> - 2)"),
        *("min(<int>, <int>)", "max(<int>, <int>)", "clamp(<int>, <N>, <D>)", "<N> ** 2", "(<N> ** <D>) // 1"),
        *("floor(<real>)", "trunc(<real>)", "round(<real>)", "sum(<list[int]>)", "max(<set[int]> | {0})"),
        *(f"size(<{type}>)" for type in ELEMENTS),
    ],
    "real": [
        *("<real> + <real>", "<real> - <int>", "<real> * <N>", "<real> * 0.5", "<real> * 2.0", "<int> / 2", "-<real>"),
        *("<real> / (<D> + 1)", "abs(<real>)", "relu(<real>)", "min(<real>, <int>)", "max(<real>, <real>)"),
        *("clamp(<real>, -1, 1.5)", "2.0 ** <N>", "<Box>.weight", "(<N> / 2) ** <D>"),
        *("<real> * clamp(<int>, -2, 2)", "if <bool> then <real> elif <bool> then <int> else <real>"),
    ],
    "D": ["<int> % 3", "(<D> + 1) % 3", "clamp(<int>, 0, 2)", "<R>.key", "2 - <D>", f"size(<{SHORT}>)"],
    "N": ["<int> % 4 - 2", "-<D>", "clamp(<int>, -2, 1)"],
    "E": [],
    "Wide": ["clamp(<int>, -5000, 5000)"],
    "Box": ["Box(<set[D]>, <list[int]>, <real>)"],
    "list[list[int]]": ["[<list[int]>]", "[<list[int]>, <list[int]>]"],
    "R": ["R(<D>, <bool>)"],
    "set[D]": ["<D>..<D>", "<Box>.items", "<set[D]> & <set[int]>", "<set[D]> - <set[int]>"],
    "set[int]": ["<N>..<D>"],
    SHORT: ["[<D>]", "[<D>, <D>]", "[n for n in <set[D]> if n != 1]", "[<D>] + [n for n in 0..0 if <bool>]"],
    "list[int]": ["[<int>, <int>]", "<Box>.queue", f"<{SHORT}> + <{SHORT}>", f"[<int>] + <{SHORT}>"],
    "list[R]": ["[<R>]", "[<R>, <R>]"],
}
for _type, _element in ELEMENTS.items():
    if _type.startswith("set"):
        _forms = [f"<{_type}> {operator} <{_type}>" for operator in "|&-"]
        FORMS[_type] = [*FORMS.get(_type, []), *_forms, f"{{<{_element}>}}", f"{{<{_element}>, <{_element}>}}"]
RISKY_FORMS = {
    "int": ["<int> // <int>", "<int> % <N>", "<list[int]>[<N>]", "min(<set[int]>)", "(<N> ** <N>) // 1"],
    "real": ["<real> / <real>", "<real> ** <N>", "sqrt(clamp(<int>, -1, 1) * 4)"],
    "D": ["<int>", "<D> + 1", f"<{SHORT}>[<D>]", "let {n} = <set[D]> in n", f"let [n] = <{SHORT}> in n"],
    "N": ["<int>"],
    "E": ["let {n} = <set[E]> in n"],
    "R": ["<list[R]>[<D>]", "let {n} = <set[R]> in n"],
    "set[D]": ["<set[int]>"],
    SHORT: ["<list[int]>"],
}
FLOAT_FORMS = ["sigmoid(<real>)", "tanh(<real>)", "exp(-abs(<real>))", "log(1 + abs(<real>))", "sqrt(abs(<real>))"]


class Function(NamedTuple):
    name: str
    role: str
    parameters: tuple = ()
    type: str = ""
    optional: bool = False  # may be undef
    draws: bool = False


class Scope(NamedTuple):
    functions: tuple = ()
    draws: bool = False
    risk: float = 0
    primes: bool = False

    def binding(self, name, type):
        return self._replace(functions=(*self.functions, Function(name, "local", (), type)))


def machines(finite=True, floats=False):
    return strategies.randoms(use_true_random=True).map(lambda random: Writer(random, finite, floats).machine())


def block(header, *lines):
    return header + "\n" + indent("\n".join(lines), "  ")


class Writer:
    def __init__(self, random, finite=True, floats=False):
        self.random, self.finite, self.floats = random, finite, floats
        self.pick, self.numbers = random.choice, itertools.count()
        self.lines, self.assertions = [TYPES], False

    def chance(self, probability):
        return self.random.random() < probability

    def risky(self, scope):
        return self.chance(scope.risk)

    def name(self, stem):
        return f"{stem}{next(self.numbers)}"

    def expression(self, type, scope, depth=2):
        if self.chance(scope.risk / 20):
            return f"(if {self.expression('bool', scope, 1)} then undef else {self.expression(type, scope, 0)})"
        if depth <= 0 or self.chance(0.2):
            return self.leaf(type, scope, depth)
        way, depth = self.random.random(), depth - 1
        if way < 0.12 or not (forms := FORMS[type]):
            return self.fill(f"if <bool> then <{type}> else <{type}>", scope, depth)
        if way < 0.16:
            name, bound = self.name("v"), self.pick(STORED)
            body = self.expression(type, scope.binding(name, bound), depth)
            return f"(let {name} = {self.expression(bound, scope, depth)} in {body})"
        if way < 0.34 and (comprehension := self.comprehension(type, scope, depth)):
            return comprehension
        if way < 0.44 and type == "bool":
            return self.equation(scope, depth)
        if way < 0.5 and scope.draws and type in (("bool",) if self.finite else ("bool", "real")):
            return "(random() < 0.5)" if type == "bool" else self.pick(["random()", "uniform(-1, 2)"])
        if type in RISKY_FORMS and self.risky(scope):
            forms = RISKY_FORMS[type]
        elif type == "real" and self.floats and self.chance(0.3):
            forms = FLOAT_FORMS
        return self.fill(self.pick(forms), scope, depth)

    def fill(self, form, scope, depth):
        for type in LITERALS:
            first, *rest = form.split(f"<{type}>")
            form = first + "".join(self.expression(type, scope, depth) + part for part in rest)
        return f"({form})"

    def leaf(self, type, scope, depth):
        fitting = [f for f in scope.functions if f.type in (type, *SERVES_AS.get(type, ()))]
        fitting = [f for f in fitting if depth > -2 or not f.parameters]
        if not fitting or self.chance(0.15):
            if type in ("bool", "D") and depth == 0 and self.chance(0.7):
                return self.fill(self.pick(FORMS[type]), scope, -1)
            return self.pick(LITERALS[type])
        function = self.pick(fitting + [f for f in fitting if f.role == "local"] * 2)
        read = self.read(function, scope, depth)
        if function.optional and not self.risky(scope):
            name = self.name("v")
            return f"(let {name} = {read} in if {name} == undef then {self.pick(LITERALS[type])} else {name})"
        return read

    def read(self, function, scope, depth):
        prime = "'" if scope.primes and function.role == "controlled" and self.chance(0.6) else ""
        return applied(
            function.name + prime, [self.expression(p, scope, min(depth, 1) - 1) for p in function.parameters]
        )

    def equation(self, scope, depth):
        if not scope.functions:
            return "true"
        function = self.pick(scope.functions)
        other = "undef" if function.optional and self.chance(0.5) else self.expression(function.type, scope, depth)
        return f"({self.read(function, scope, depth)} {self.pick(['==', '!='])} {other})"

    def binder(self, scope, depth, collection=None):
        collection = collection or self.pick(["set[D]", "set[D]", *ELEMENTS])
        name = self.name("x")
        return name, f"{name} in {self.expression(collection, scope, depth)}", scope.binding(name, ELEMENTS[collection])

    def comprehension(self, type, scope, depth):
        if type in ("D", "E", "R") or (f"set[{type}]" in ELEMENTS and self.chance(0.25)):
            _, clause, inner = self.binder(scope, depth, f"set[{type}]")
            clause += "" if self.risky(scope) else f" | {{{self.expression(type, scope, 0)}}}"
            return f"{self.pick(['argmin', 'argmax'])}({self.expression('real', inner, depth)} for {clause})"
        if type in ("N", "Wide", "Box", SHORT):
            return None
        clauses, inner = "", scope
        for _ in range(self.pick([1, 1, 1, 2])):
            _, clause, inner = self.binder(inner, depth)
            clauses += f" for {clause}" + (f" if {self.expression('bool', inner, depth)}" if self.chance(0.4) else "")
        generator = self.expression(ELEMENTS.get(type, type), inner, depth) + clauses
        if type in ELEMENTS:
            return f"{{{generator}}}" if type.startswith("set") else f"[{generator}]"
        if type == "bool":
            return f"{self.pick(['all', 'any'])}({generator})"
        return f"{self.pick(['min', 'max']) if self.chance(scope.risk * 4) else 'sum'}({generator})"

    def rule(self, targets, scope, depth, loop=None):
        """It writes only the targets and, within a `forall`, only what the other rounds of that `loop` do not."""

        def part(scope=scope, targets=targets, loop=loop):
            return self.rule(targets, scope, depth - 1, loop)

        def condition(scope=scope):
            return self.expression("bool", scope)

        if depth <= 0:
            return self.update(self.pick(targets), scope, loop) if targets else self.assertion(scope)
        match self.pick(["update", "parallel", "if", "if", "case", "let", "forall", "choose", "seq", "seq", "call"]):
            case "parallel":
                shares = [targets] * 2 if self.chance(scope.risk * 4) else [targets[::2], targets[1::2]]
                return block("if true then", *(part(targets=share) for share in shares))
            case "if":
                arms = [block(f"{word} {condition()} then", part()) for word in ["if", "elif"][: self.pick([1, 1, 2])]]
                return "\n".join(arms + [block("else", part())] * self.chance(0.6))
            case "case":
                type = self.pick(["E", "D", "int", "R"])
                values = [self.expression(type, scope, 0) for _ in range(2)] + ["else"] * self.chance(0.5)
                return block(f"case {self.expression(type, scope)} of", *(block(f"{v} ->", part()) for v in values))
            case "let":
                name, type = self.name("v"), self.pick(STORED)
                pattern, value = name, self.expression(type, scope)
                if f"set[{type}]" in LITERALS and self.chance(0.3):
                    pattern = f"{{{name}}}"
                    value = self.expression(f"set[{type}]", scope) if self.risky(scope) else f"{{{value}}}"
                return block(f"let {pattern} = {value} in", part(scope.binding(name, type)))
            case "forall":
                _, clause, inner = self.binder(scope, 1)
                if self.chance(0.15):
                    _, second, inner = self.binder(inner, 0)
                    clause += f", {second}"
                guard = f" with {condition(inner)}" if self.chance(0.4) else ""
                return block(f"forall {clause}{guard} do", part(inner, loop=inner.functions[-1]))
            case "choose" if scope.draws:
                _, clause, inner = self.binder(scope, 1)
                if self.chance(0.2):
                    _, second, inner = self.binder(inner, 0)
                    clause += f", {second}"
                guard = f" with {condition(inner)}" if self.chance(0.5) else ""
                ifnone = [block("ifnone", part())] if not self.assertions or self.chance(0.4) else []
                return "\n".join([block(f"choose {clause}{guard} do", part(inner)), *ifnone])
            case "seq":
                return block("seq", *(part() for _ in range(self.pick([2, 2, 3]))))
            case "call" if not loop:
                name, parameter, type = self.name("r"), self.name("p"), self.pick(STORED)
                optional = self.chance(0.3)
                outer = [function for function in scope.functions if function.role != "local"]
                inner = scope._replace(functions=(*outer, Function(parameter, "local", (), type, optional)))
                self.lines.append(block(f"rule {name}({parameter}: {type}) =", part(inner)))
                return f"{name}({self.value(type, optional, scope)})"
        return self.rule(targets, scope, 0, loop)

    def assertion(self, scope):
        if not self.assertions or self.chance(0.5):
            return "skip"
        certain = tuple(function for function in scope.functions if not function.draws)
        return f"assert {self.name('a')}: {self.claim(scope._replace(functions=certain, draws=False))}"

    def value(self, type, optional, scope):
        value = self.expression(type, scope)
        if optional and self.chance(0.4):
            return self.pick(["undef", f"(if {self.expression('bool', scope, 1)} then {value} else undef)"])
        return value

    def update(self, function, scope, loop):
        arguments = [self.expression(type, scope, self.pick([0, 0, 1])) for type in function.parameters]
        own = [
            n for n, type in enumerate(function.parameters) if loop and loop.type in (type, *SERVES_AS.get(type, ()))
        ]
        if own:
            arguments[own[0]] = loop.name
        location, shared = applied(function.name, arguments), loop and not own and not self.chance(scope.risk * 4)
        adds = function.type in ("int", "real") and not function.optional
        if adds or (function.type in ("int", "real", "D", "N") and self.chance(scope.risk * 4)):
            amount = self.expression("real" if function.type == "real" else "N", scope, 1)
            if shared or self.chance(0.25):
                return f"accumulate {location} by {amount}"
            if self.chance(0.4):
                return f"{location} {self.pick(['+=', '-='])} {amount}"
        if shared:
            return f"{location} := {LITERALS[function.type][0]}"
        return f"{location} := {self.value(function.type, function.optional, scope)}"

    def claim(self, scope):
        """Mostly true, so that it takes some steps to break."""
        return " or ".join(self.expression("bool", scope, self.pick([1, 2])) for _ in range(self.pick([1, 2, 3])))

    def rare(self, scope):
        """A condition on particular values, which shows any mistake in them."""
        stored = [function for function in scope.functions if function.role in ("controlled", "ghost", "interaction")]
        tests = []
        for function in self.random.sample(stored, self.pick([1, 1, 2])):
            location = applied(function.name, [self.pick(LITERALS[type]) for type in function.parameters])
            tests.append(f"{location} == {self.pick(LITERALS[function.type] + ['undef'] * function.optional)}")
        return " and ".join(tests)

    def declare(self, role, scope, free=False):
        """The scope with a new function, whose value is free or is worked out from those before it."""
        free_types = ["bool", "bool", "D", "E", "N"] + (["set[D]", "R", SHORT] if self.chance(0.2) else [])
        type = self.pick(STORED if not free else free_types if self.finite else [*free_types, "int", "real", "Wide"])
        parameters = tuple(self.pick(KEYS) for _ in range(self.pick([0, 0, 0, 1] if free else [0, 0, 0, 1, 1, 2])))
        optional = not free and role != "static" and self.chance(0.2)
        function = Function(self.name(role[0]), role, parameters, type, optional, role == "derived" and scope.draws)
        names = []
        earlier = tuple(f for f in scope.functions if f.name != "signal" and f.role != "derived")
        inner = scope if role == "derived" else scope._replace(functions=earlier, risk=0)
        for parameter in parameters:
            names.append(self.name("p"))
            inner = inner.binding(names[-1], parameter)
        if free:
            body = " = arbitrary" if role == "controlled" else ""
        elif role == "derived":
            body = f" = {self.value(type, optional, inner)}"
        else:
            body = "" if optional and self.chance(0.6) else f" = {self.expression(type, inner, self.pick([0, 0, 1]))}"
        head = applied(function.name, [f"{name}: {type}" for name, type in zip(names, parameters, strict=True)])
        self.lines.append(f"{role} {head}: {type}{body}")
        if free and type in ("int", "real") and not parameters and self.chance(0.7):
            self.lines.append(f"{'initially' if role == 'controlled' else 'assume'} -2 <= {head} <= 1")
        return scope._replace(functions=(*scope.functions, function))

    def machine(self):
        def having(role):
            return [function for function in scope.functions if function.role == role]

        scope = Scope(risk=self.pick([0, 0, 0.02, 0.05, 0.15]))
        for role in ("static", "monitored"):
            for _ in range(self.pick([0, 1] if role == "static" else [0, 1, 1, 1, 2])):
                scope = self.declare(role, scope, free=role == "monitored" or self.chance(0.6))
        if self.finite and scope.functions and self.chance(0.25):
            self.lines.append(f"assume {self.claim(scope)}")
        for _ in range(self.pick([2, 3, 3, 4])):
            scope = self.declare("controlled", scope._replace(draws=self.chance(0.15)), free=self.chance(0.15))
        scope = scope._replace(draws=False)
        if self.finite and self.chance(0.15):
            self.lines.append(f"initially {self.claim(scope)}")
        targets, draws = having("controlled"), self.chance(0.7)
        clock = ["clock := (clock + 1) % 3"] * self.chance(0.5)
        if clock:
            self.lines.append("controlled clock: D = 0")
            scope = scope._replace(functions=(*scope.functions, *[Function("clock", "controlled", (), "D")] * 2))
        if self.chance(0.25):
            scope = self.declare("interaction", scope)
            set_by_environment = having("interaction")
            if self.chance(0.4):
                self.lines.append("monitored signal: D")
                set_by_environment.append(Function("signal", "monitored", (), "D"))
                scope = scope._replace(functions=(*scope.functions, set_by_environment[-1]))
            inner = scope._replace(draws=True)
            moves = [self.rule([function], inner, 2) for function in set_by_environment]
            moves += [block("if false then", self.update(function, inner, None)) for function in set_by_environment]
            self.lines.append(block("environment =", *moves))
            targets += having("interaction") * self.chance(0.5)
        for _ in range(self.pick([0, 1, 2])):
            scope = self.declare("derived", scope)
        self.assertions, acting = True, scope._replace(draws=draws)
        if draws and self.chance(0.3):
            acting = self.declare("derived", acting)
        self.random.shuffle(targets)
        count = self.pick([1, 2, len(targets), len(targets)])
        lines = [self.rule(targets[n::count], acting, self.pick([0, 1, 2, 2, 3])) for n in range(count)]
        if self.chance(0.3):
            lines = self.passes(lines, acting)
            scope = scope._replace(functions=(*scope.functions, Function("stage", "controlled", (), "D")))
        self.lines.append(block("rule main =", *clock, *lines))
        if self.chance(0.3):
            scope = self.declare("ghost", scope)
            self.observers(having("ghost"), having("controlled") + having("monitored"), scope)
        self.properties(scope)
        return "\n".join(self.lines) + "\n"

    def passes(self, lines, scope):
        """A pass of one to three steps, whose length depends on the data."""
        self.lines += ["controlled stage: D = 0", "boundary stage == 0"]
        conditions = [self.expression("bool", scope, 1) for _ in range(2)]
        again = self.pick(["0", "0", f"if {conditions[1]} then 0 else 1"])
        advance = f"stage := if stage == 2 then ({again}) elif {conditions[0]} then stage + 1 else 2 - 2 * stage"
        guards = ["true", "stage == 0", "stage != 0", "stage == 2"]
        return [advance, *(block(f"if {self.pick(guards)} then", line) for line in lines)]

    def observers(self, ghosts, functions, scope):
        for event in self.random.sample(["step", "read", "write"], self.pick([1, 2])):
            function, inner = self.pick(functions), scope
            names = [self.name("p") for _ in function.parameters]
            for name, type in zip(names, function.parameters if event != "step" else (), strict=False):
                inner = inner.binding(name, type)
            header = "on step do" if event == "step" else f"on {event} {applied(function.name, names)} do"
            written, ghosts = ([], ghosts) if event == "read" else (ghosts, [])
            self.lines.append(
                block(header, self.rule(written, inner, 1), f"assert {self.name('a')}: {self.claim(inner)}")
            )

    def properties(self, scope):
        def condition():
            return self.rare(scope) if self.chance(0.5) else self.expression("bool", scope)

        state = scope._replace(functions=tuple(it for it in scope.functions if it.role in ("static", "controlled")))
        measure = f" decreases {self.expression('int', state, 1)}" * self.chance(0.3)
        claims = [
            ("invariant", self.claim(scope)),
            *((self.pick(["invariant", "invariant", "lemma"]), f"not ({self.rare(scope)})") for _ in range(3)),
            *(("reachable", condition()) for _ in range(2)),
            ("transition", self.claim(scope._replace(primes=True))),
            *[("progress", f"{condition()} leadsto {condition()}{measure}")] * self.chance(0.5),
            *[("energy", f"{self.expression('real', state)} when {condition()}")] * self.chance(0.4),
        ]
        self.lines += [f"{form} {self.name(form[0])}: {claim}" for form, claim in claims]


def applied(name, arguments):
    return f"{name}({', '.join(arguments)})" if arguments else name
