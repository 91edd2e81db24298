"""Finding a spec and the modules that it uses, and merging their declarations."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from pathlib import Path

from ..asm.files import read_text
from ..asm.source import NOWHERE, InputError, Source, Span, suggest
from ..asm.syntax import Apply, Assert, Node, Parallel, Rule, children
from .parse_declarations import FUNCTIONS, PROPERTIES, TYPES, Declaration, parse_module

MAX_FILE_BYTES = 5_000_000

_PACKAGE = Path(__file__).parent.parent
SHIPPED = _PACKAGE / "specs" if (_PACKAGE / "specs").is_dir() else _PACKAGE.parent / "specs"  # a wheel, or a checkout
_OWN_SPACES = ("network", "training", "admit")  # their names clash with no function's
_NAMED = (*FUNCTIONS, *TYPES, "rule", "environment", *_OWN_SPACES)


def shipped_specs() -> dict[str, Path]:
    paths = sorted(SHIPPED.rglob("*.nam"), key=lambda path: (len(path.parts), path))
    return {path.relative_to(SHIPPED).with_suffix("").as_posix(): path for path in paths}


def find_spec(name: str) -> Path:
    """A file by its path, or else a shipped spec by its name."""
    try:
        for path in (Path(name), SHIPPED / f"{name}.nam", Path(f"{name}.nam")):
            if path.exists() and not path.is_dir():
                return path
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {name}: {error}") from None
    hint = suggest(name, [*shipped_specs(), *map(str, Path().glob("*.nam"))], "`namcheck list` shows the shipped specs")
    raise InputError(f"there is no spec file or shipped spec `{name}`", hint=hint)


def read_source(path: Path) -> Source:
    return Source(str(path), read_text(path, MAX_FILE_BYTES))


@dataclass
class Program:
    """`named` maps a name to its declarations: several, if it is defined by cases over the kinds of unit."""

    root: Source
    named: dict[tuple[str, str], list[Declaration]] = field(default_factory=dict)
    others: list[Declaration] = field(default_factory=list)
    assertions: dict[str, Span] = field(default_factory=dict)  # of overridden rules too
    files: list[Path] = field(default_factory=list)

    def stated_properties(self) -> dict[str, Declaration]:
        return {it.name: it for it in self.others if it.word in PROPERTIES and it.word != "lemma"}


def load_program(root: Source) -> Program:
    return _Merger(root).program


class _Merger:
    def __init__(self, root: Source) -> None:
        self.program = Program(root)
        self.sources = {Path(root.path).resolve(): root}
        self.uses: dict[Source, set[Source]] = {}
        self.declarations: list[Declaration] = []  # those of a module come after those that it uses
        self._load(root)
        self.program.files = list(self.sources)
        self.kinds = {declaration.name for declaration in self.declarations if declaration.word == "kind"}
        for declaration in sorted(self.declarations, key=lambda d: d.modifier in ("override", "extend")):
            self._add(declaration)
            if declaration.body:
                self._note_assertions(declaration.body)

    def _load(self, source: Source) -> None:
        self.uses[source] = set()
        declarations = parse_module(source)
        for use in (declaration for declaration in declarations if declaration.word == "use"):
            path = self._find(use, Path(source.path)).resolve()
            if path not in self.sources:
                self.sources[path] = read_source(path)
                self._load(self.sources[path])
            self.uses[source] |= {self.sources[path], *self.uses[self.sources[path]]}
        self.declarations += [declaration for declaration in declarations if declaration.word != "use"]

    def _find(self, use: Declaration, user: Path) -> Path:
        for folder in (user.parent, SHIPPED):
            path = folder / f"{use.name}.nam"
            if path.is_file() and path.resolve() != user.resolve():
                return path
        known = [name.replace("/", ".") for name in shipped_specs()] + [path.stem for path in user.parent.glob("*.nam")]
        hint = suggest(use.span.text, known, "a module is a .nam file beside this one, or a shipped spec")
        raise InputError(f"there is no module `{use.span.text}`", use.span, hint)

    def _note_assertions(self, node: Node) -> None:
        if isinstance(node, Assert):
            self.program.assertions.setdefault(node.name, node.span)
        for child in children(node):
            if isinstance(child, Rule):
                self._note_assertions(child)

    def _add(self, new: Declaration) -> None:
        if new.word not in _NAMED:
            if new.modifier:
                hint = "a property holds whatever the rules are" if new.word in PROPERTIES else "remove it"
                raise InputError(f"`{new.modifier}` does not apply to `{new.word}`", new.span, hint)
            self.program.others.append(new)
            return
        space = new.word if new.word in _OWN_SPACES else ""
        cases = self.program.named.setdefault((space, new.name), [])
        rivals = [old for old in cases if old.modifier != "abstract" and self._case(old) == self._case(new)]
        if new.modifier in ("override", "extend"):
            self._replace(new, cases, rivals)
        elif rivals and new.modifier != "abstract":
            hint = "choose another name, or write `override` to replace it"
            raise InputError(f"`{new.name}` is already declared at {rivals[0].span.place}", new.span, hint)
        else:
            cases.append(new)

    def _case(self, declaration: Declaration) -> tuple[tuple[int, str], ...]:
        """The kinds of unit to which a definition is limited."""
        if declaration.word not in ("derived", "rule"):
            return ()
        types = (item.type.name if isinstance(item.type, Apply) else "" for item in declaration.items)
        return tuple((position, name) for position, name in enumerate(types) if name in self.kinds)

    def _replace(self, new: Declaration, cases: list[Declaration], rivals: list[Declaration]) -> None:
        if not cases:
            hint = suggest(
                new.name,
                [name for (_, name), found in self.program.named.items() if found],
                f"`use` the module that declares it, or remove `{new.modifier}`",
            )
            raise InputError(f"there is no `{new.name}` to {new.modifier}", new.span, hint)
        if not rivals and (not self._case(new) or any(old.word != new.word for old in cases)):
            rivals = [old for old in cases if old.modifier != "abstract"]
        if new.modifier == "extend":
            new = _extended(new, rivals)
        else:
            for old in rivals:
                if old.modifier and old.span.source not in self.uses[new.span.source]:
                    message = f"`{new.name}` is also changed at {old.span.place}"
                    raise InputError(message, new.span, "one of the two modules must `use` the other")
        if new.word in FUNCTIONS and new.type is None:
            new = replace(new, type=(rivals or cases)[0].type)
        cases[:] = [old for old in cases if not any(old is rival for rival in rivals)] + [new]


def _extended(new: Declaration, rivals: list[Declaration]) -> Declaration:
    if len(rivals) != 1 or not isinstance(new.body, Rule) or not isinstance(rivals[0].body, Rule):
        raise InputError(f"there is no such rule `{new.name}` to extend", new.span, "`extend` adds lines to a rule")
    names = [item.name for item in rivals[0].items]
    if [item.name for item in new.items] != names:
        raise InputError("an extension keeps the rule's parameters", new.span, f"they are ({', '.join(names)})")
    return replace(new, body=Parallel((rivals[0].body, new.body), span=NOWHERE))
