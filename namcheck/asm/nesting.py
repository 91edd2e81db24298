"""A limit on brackets in JSON and TOML, whose parsers would overflow the stack."""

from __future__ import annotations

import re

from .source import InputError

MAX_NESTING = 100


def check_nesting(text: str, name: object) -> None:
    """Each round takes the innermost brackets away."""
    if text.count("[") + text.count("{") <= MAX_NESTING:
        return
    brackets = re.sub(r'"(?:[^"\\\n]+|\\.)*+"?|[^][{}"]+', "", text).replace("{", "[").replace("}", "]")
    for _ in range(MAX_NESTING):
        if "[]" not in brackets or "[" * (MAX_NESTING + 1) in brackets:
            break
        brackets = brackets.replace("[]", "")
    if brackets.count("[") > MAX_NESTING or "[]" in brackets:
        raise InputError(f"{name} is nested more deeply than the limit of {MAX_NESTING} levels")
