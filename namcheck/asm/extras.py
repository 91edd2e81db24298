"""Packages that only some features need."""

from __future__ import annotations

import shlex
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from .source import InputError

PACKAGES = {"dask": "distributed", "onnx": "onnx", "recheck": "cvc5"}  # by extra


@contextmanager
def needing(extra: str, feature: str) -> Iterator[None]:
    """Goes around the import. The advice names the package, which works wherever namcheck itself came from."""
    try:
        yield
    except ImportError as error:
        package = PACKAGES[extra]
        message = f"{feature} needs the package `{package}`, of namcheck's extra `{extra}` ({error})"
        raise InputError(message, hint=f"run: {shlex.quote(sys.executable)} -m pip install {package}") from None
