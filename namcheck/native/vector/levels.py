"""Gathering the statements of a long tape that are alike and do not wait for each other, so that they share a loop."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable

import numpy as np

from .tape import CHECK, Statement
from .values import TEMP, spread

_LONG, _MANY = 100, 8  # statements on a tape, and in a group


def gathered(statements: list[Statement], temporaries: int) -> list[Statement]:
    """The statements must not write a home that one of them reads. Checks can wait, and so come last."""
    if len(statements) < _LONG:
        return statements
    written = np.zeros(temporaries, int)  # the level at which each temporary has its last value
    levels: dict[int, dict[Hashable, list[Statement]]] = defaultdict(lambda: defaultdict(list))
    for it in statements:
        columns = [column for space, column in zip(it.spaces, it.columns, strict=True) if space == TEMP]
        level = 1 + max((np.max(written[column]) for column in columns), default=0)
        if it.kind != CHECK and it.spaces[0] == TEMP:
            written[columns[0]] = level
        levels[len(statements) + 1 if it.kind == CHECK else level][it.kind, it.forms].append(it)
    groups = (group for level in sorted(levels) for group in levels[level].values())
    return [it for group in groups for it in ([_joined(group)] if len(group) >= _MANY else group)]


def _joined(group: list[Statement]) -> Statement:
    columns = zip(*([spread(column, it.lanes) for column in it.columns] for it in group), strict=True)
    return group[0]._replace(lanes=sum(it.lanes for it in group), columns=list(map(np.concatenate, columns)))
