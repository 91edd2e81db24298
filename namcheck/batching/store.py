"""Saved results: a file for each, named after its parcel, and written whole or not at all."""

from __future__ import annotations

import fcntl
import json
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..asm.files import write_text
from ..asm.source import InputError
from ..asm.verdicts import Verdict
from ..report.batches import report_from
from .parcels import Parcel
from .worker import Answer, lost_an_engine


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @contextmanager
    def held(self, progress: Callable[[str], None]) -> Iterator[None]:
        """One batch at a time. Two would do each job twice, and take each other's cores."""
        with ExitStack() as stack:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                lock = stack.enter_context((self.folder / ".lock").open("a"))
            except OSError as error:
                hint = "name another folder with --results"
                raise InputError(f"cannot save results in {self.folder}: {error.strerror}", hint=hint) from None
            while _is_taken(lock.fileno()):
                progress(f"waiting for another batch that saves in {self.folder}")
                time.sleep(0.2)
            yield

    def save(self, parcel: Parcel, answer: Answer) -> None:
        """A failure or a dead engine may be the fault of one worker, so the next run tries again."""
        if "error" in answer or lost_an_engine(answer):
            return
        key = parcel.untimed_key if _is_final(answer) else parcel.key
        write_text(self._file(key), json.dumps(answer | {"key": key}) + "\n")
        if key != parcel.key:
            self._file(parcel.key).unlink(missing_ok=True)

    def find(self, parcels: Iterable[Parcel]) -> dict[str, Answer]:
        """The saved answers, by their parcels' keys."""
        return {parcel.key: answer for parcel in parcels if (answer := self._saved(parcel))}

    def _saved(self, parcel: Parcel) -> Answer | None:
        """What more time cannot improve serves for any timeout that would have been enough."""
        if answer := self._read(parcel.key):
            return answer
        answer = self._read(parcel.untimed_key)
        if answer and all(it.seconds <= parcel.options["timeout"] for it in report_from(answer).results):
            return answer
        return None

    def _read(self, key: str) -> Answer | None:
        """A damaged file counts as none, so that its job runs again."""
        try:
            answer = dict(json.loads(self._file(key).read_bytes()))
            report_from(answer).text()
        except (OSError, ValueError, TypeError, KeyError, AttributeError, RecursionError):
            return None
        return answer if answer.pop("key", None) == key else None

    def _file(self, key: str) -> Path:
        return self.folder / f"{key}.json"


def _is_final(answer: Answer) -> bool:
    results = report_from(answer).results
    return all(it.verdict in (Verdict.PROVED, Verdict.VIOLATED) and it.shortest is not False for it in results)


def _is_taken(lock: int) -> bool:
    """Takes it if not. A file system without locks is no obstacle, as each result is written whole."""
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False
