"""Templates: a shape for every location that the rules can write, which together describe a set of states."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, partial, reduce
from typing import TypeAlias

from ..asm.types import Type, Value
from ..symbolic.tables import Key, Source
from ..symbolic.terms import Formula, conjoin
from ..symbolic.unknowns import fresh
from ..symbolic.updates import Store
from .paths import Explorer
from .shapes import Shape, any_value, fits, join, shape_of

# For each slot, the shapes of the locations that may have left their first values. A function without arguments has
# one entry, and so has one with too many locations to tell apart.
Template: TypeAlias = dict[int, dict[Key, Shape]]
WHOLE: Key = ()


class Templates:
    """Moves between symbolic states and templates. Without `keep_reals`, nothing is known of any real.

    `twins` maps a slot to another whose very terms it gets. The caller must prove them equal between passes.
    """

    def __init__(self, explorer: Explorer, first: Store, keep_reals: bool, twins: dict[int, int]) -> None:
        self.instance, self.unknowns, self.signatures = (
            explorer.instance,
            explorer.unknowns,
            explorer.executor.signatures,
        )
        self.first, self.keep_reals, self.twins = first, keep_reals, twins
        written = self.instance.footprints.of_run().writes
        self.slots = [slot for slot in explorer.dynamic if self.signatures[slot].function.name in written]
        self.whole = {
            s for s in self.slots if not self.signatures[s].function.parameters or not self.signatures[s].dense
        }
        self._first_shapes = {
            slot: Source(self.signatures[slot], partial(self._first_shape, slot)) for slot in self.slots
        }

    def _first_shape(self, slot: int, key: Key) -> Shape:
        return shape_of(self.first[slot][key], self.signatures[slot].function.type, self.keep_reals)

    def initial(self) -> Template:
        template: Template = {slot: {} for slot in self.slots}
        for slot in self.whole:
            signature, value = self.signatures[slot], self.first[slot]
            if signature.function.parameters:
                value = value[fresh(signature.key_type, self.instance)]
            template[slot] = {WHOLE: shape_of(value, signature.function.type, self.keep_reals)}
        return template

    def changes(self, store: Store) -> Template:
        """The shapes of what has been written since the store was made from a template."""
        changes = {}
        for slot in self.slots:
            function = self.signatures[slot].function
            type, keep_reals = function.type, self.keep_reals
            written = self.signatures[slot].written(store[slot])
            changes[slot] = {key: shape_of(value, type, keep_reals) for key, value in written.items()}
        return changes

    def covers(self, template: Template, store: Store) -> Formula:
        """That what has been written since the store was made fits the template."""
        fitting = []
        for slot, shapes in template.items():
            written = self.signatures[slot].written(store[slot])
            for key, value in written.items():
                shape = (
                    shapes[WHOLE]
                    if slot in self.whole
                    else shapes[key]
                    if key in shapes
                    else self._first_shapes[slot][key]
                )
                fitting.append(fits(value, shape))
        return conjoin(*fitting)

    def after(self, template: Template, changes: Template) -> Template:
        result = {}
        for slot, shapes in template.items():
            function = self.signatures[slot].function
            if slot in self.whole and function.parameters:
                result[slot] = {WHOLE: reduce(partial(join, type=function.type), changes[slot].values(), shapes[WHOLE])}
            else:
                result[slot] = shapes | changes[slot] if changes[slot] else shapes
        return result

    def widened(self, old: Template, new: Template) -> Template:
        """Covers both. A slot that has not grown keeps its very dict."""
        result = dict(old)
        for slot, was in old.items():
            now, first, type = new[slot], self._first_shapes[slot], self.signatures[slot].function.type
            if now is was or now == was:
                continue
            widen = cache(partial(_widen, type=type))  # many locations, but few shapes
            pairs = (
                (key, was[key] if key in was else first[key], now[key] if key in now else first[key])
                for key in was | now
            )
            grown = {key: wider for key, a, b in pairs if a is not b and (wider := widen(a, b)) is not None}
            result[slot] = was | grown if grown else was
        return result

    def store(self, template: Template) -> Store:
        """A symbolic state that covers the template. Its tables are new, so their keys show what a pass has read."""
        store = list(self.first)
        for slot, shapes in template.items():
            source = Source(self.signatures[slot], self._reader(slot, shapes))
            store[slot] = source if self.signatures[slot].function.parameters else source[WHOLE]
        for copy, original in self.twins.items():
            store[copy] = store[original]
        return store

    def widen_store(self, store: Store, template: Template) -> None:
        """Makes the locations that have not been read yet cover a wider template."""
        for slot, shapes in template.items():
            if isinstance(store[slot], Source) and slot not in self.twins:
                store[slot].compute = self._reader(slot, shapes)

    def _reader(self, slot: int, shapes: dict[Key, Shape]) -> Callable[[Key], Value]:
        signature, first, whole = self.signatures[slot], self._first_shapes[slot], slot in self.whole

        def read(key: Key) -> Value:
            shape = shapes[WHOLE] if whole else shapes[key] if key in shapes else first[key]
            if shape is None or type(shape) is bool:
                return shape
            create = partial(any_value, shape, signature.function.type, self.instance)
            return self.unknowns.lookup((signature.function, shape), signature.arguments(key), create)

        return read


def _widen(old: Shape, new: Shape, type: Type) -> Shape:
    """None if the old shape covers the new one."""
    joined = join(old, new, type)
    return None if joined == old else joined
