"""`seq` on lanes. All lanes take a line together, which is right as long as none meets another's updates."""

from __future__ import annotations

from collections import defaultdict
from functools import partial
from typing import Any

import numpy as np

from ...asm.syntax import Mode
from .tables import Table
from .updates import State, Update
from .values import Array, NotVectorised, apart, distinct, settled, spread

_NOBODY, _SEVERAL = -1, -2


class Lines:
    """The updates of the lines so far, and the lane of the `seq` that made each."""

    def __init__(self) -> None:
        self.updates: list[Update] = []
        self._writers: dict[str, Table] = defaultdict(lambda: Table(lambda _: _NOBODY))

    def check_own(self, function: str, keys: Any, lanes: Array) -> None:
        def check(some: Array | None) -> None:
            part = slice(None) if some is None else some
            writers = self._writers[function].read(spread(keys, len(lanes))[part])
            if np.any((writers != _NOBODY) & (writers != lanes[part])):
                raise NotVectorised("units that run a `seq` side by side use the same location")

        apart(len(lanes) * (function in self._writers), check)

    def add(self, line: list[Update]) -> None:
        for update in line:
            self.check_own(update.function, update.keys, update.lanes)
        for function in {update.function for update in line}:
            keys, lanes = (
                np.concatenate(it)
                for it in zip(*((it.keys, it.lanes) for it in line if it.function == function), strict=True)
            )
            keys, first, places = np.unique(keys, return_index=True, return_inverse=True)
            writers = lanes[first]
            writers[places[writers[places] != lanes]] = _SEVERAL
            self._writers[function] = self._writers[function].written(keys, writers)
        self.updates += line

    def net_effect(self, final: State) -> list[Update]:
        """Contributions stay so, and a location that may be assigned gets its last value."""
        effect: list[Update] = []

        def assign(function: str, keys: Array, mode: Mode, lanes: Array | None) -> None:
            keys = keys if lanes is None else keys[lanes]
            effect.append(Update(function, keys, True, final[function].read(settled(keys)), mode))

        for function in dict.fromkeys(it.function for it in self.updates):
            own = [it for it in self.updates if it.function == function]
            modes = {it.mode for it in own}
            if modes == {Mode.ACCUMULATE}:
                effect += own
                continue
            if Mode.ACCUMULATE in modes:
                raise NotVectorised("a `seq` both assigns and sums a function")
            keys = distinct(np.concatenate([it.keys for it in own]))
            apart(
                len(keys), partial(assign, function, keys, Mode.INCREMENT if Mode.INCREMENT in modes else Mode.ASSIGN)
            )
        return effect
