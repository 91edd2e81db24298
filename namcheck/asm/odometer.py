"""Going through all the ways in which an action can branch."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Odometer:
    """Runs an action again and again, once for each way to answer the questions that it asks."""

    def __init__(self) -> None:
        self._answers: list[int] = []
        self.counts: list[int] = []

    def ask(self, count: int) -> int:
        self.counts.append(count)
        if len(self._answers) < len(self.counts):
            self._answers.append(0)
        return self._answers[len(self.counts) - 1]

    def each(self, action: Callable[[], T]) -> Iterator[T]:
        self._answers = []
        while True:
            self.counts = []
            yield action()
            while self._answers and self._answers[-1] + 1 == self.counts[len(self._answers) - 1]:
                self._answers.pop()
            if not self._answers:
                return
            self._answers[-1] += 1
