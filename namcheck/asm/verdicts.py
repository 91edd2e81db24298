"""What a check can say of a property."""

from __future__ import annotations

import enum
from dataclasses import dataclass, field
from typing import Any


class Verdict(enum.StrEnum):
    PROVED = "proved"
    BOUNDED = "bounded"
    VIOLATED = "violated"
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Result:
    """The fields from `steps` to `trace` (in ITF) describe a counterexample, or the run that reaches a state."""

    property: str
    verdict: Verdict
    method: str | None = None
    seconds: float = 0.0
    depth: int | None = None
    reason: str | None = None
    steps: int | None = None
    shortest: bool | None = None
    when: str | None = None
    explanation: str | None = None
    trace: dict[str, Any] | None = field(default=None, repr=False)
    view: dict[str, Any] | None = field(default=None, repr=False)  # what the page shows of the run
    chain: dict[str, Any] | None = field(default=None, repr=False)  # of a distribution, where all values are given
    units: int | None = None  # of the network that a search over all networks has found
    proved_on: str | None = None  # one network, where the verdict for all is unknown
    inputs: list[float] | None = None  # of a trained network, in a counterexample
    outputs: list[float] | None = None
    rests_on: tuple[str, ...] = ()
