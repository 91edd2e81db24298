"""`load` and `loads`."""

from __future__ import annotations

import re

from ..asm.source import Source
from ..language.check_machine import MachineChecker
from ..language.modules import load_program
from ..spec import Spec
from .common import (
    File,
    room,
)


def load(spec: File) -> Spec:
    """A `.nam` file or a shipped spec, with its names and types checked."""
    with room():
        return _checked(Spec.read(spec))


def loads(text: str, name: str = "spec.nam") -> Spec:
    """A spec from its text. `use` looks beside `name`, and then among the shipped specs."""
    with room():
        return _checked(Spec(name, load_program(Source(name, re.sub("\r\n?", "\n", text.removeprefix("\ufeff"))))))


def _checked(spec: Spec) -> Spec:
    MachineChecker(spec.program, {})
    return spec
