"""Saved results: a file for each, named after its parcel, and written whole or not at all."""

from __future__ import annotations

import json
import os
from pathlib import Path
from typing import Any

from ..asm.files import write_text
from ..asm.source import InputError
from ..report.batches import report_from


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def create(self) -> None:
        hint = "name another folder with --results"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"cannot save results in {self.folder}: {error.strerror}", hint=hint) from None
        if not os.access(self.folder, os.W_OK):
            raise InputError(f"cannot save results in {self.folder}: it is not writable", hint=hint)

    def save(self, key: str, answer: dict[str, Any]) -> None:
        write_text(self.folder / f"{key}.json", json.dumps(answer | {"key": key}) + "\n")

    def find(self, key: str) -> dict[str, Any] | None:
        """A damaged file counts as none, so that its job runs again."""
        try:
            answer = dict(json.loads((self.folder / f"{key}.json").read_bytes()))
            report_from(answer).text()
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return None
        return answer if answer.pop("key", None) == key else None
