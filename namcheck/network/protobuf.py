"""Reading the protocol-buffer wire format. Importing `onnx` for this would take longer than most checks do."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

_VARINT, _FIXED64, _BYTES, _FIXED32 = 0, 1, 2, 5
MAX_FIELDS = 500_000  # such as the nodes of a graph; the numbers of a tensor are one field


class Malformed(Exception):
    pass


class Message:
    """Fields by their numbers. Nested messages are read when they are asked for."""

    def __init__(self, data: memoryview) -> None:
        self._fields: dict[int, list[int | memoryview]] = defaultdict(list)
        position = 0
        for _ in range(MAX_FIELDS + 1):
            if position >= len(data):
                return
            tag, position = _varint(data, position)
            number, wire = divmod(tag, 8)
            if not number or wire not in (_VARINT, _FIXED64, _BYTES, _FIXED32):
                raise Malformed("its bytes follow another format")
            if wire == _VARINT:
                value, position = _varint(data, position)
                self._fields[number].append(value)
                continue
            size, position = _varint(data, position) if wire == _BYTES else (8 if wire == _FIXED64 else 4, position)
            if not 0 <= size <= len(data) - position:
                raise Malformed("it ends in the middle of a field")
            self._fields[number].append(data[position : position + size])
            position += size
        raise Malformed(f"a part of it has more than the limit of {MAX_FIELDS:,} entries")

    def __contains__(self, number: int) -> bool:
        return number in self._fields

    def chunks(self, number: int) -> Iterator[memoryview]:
        for value in self._fields.get(number, ()):
            if isinstance(value, int):
                raise Malformed("a field has the wrong type")
            yield value

    def joined(self, number: int) -> bytes:
        """Fixed-width numbers, whether they are packed or not."""
        return b"".join(self.chunks(number))

    def messages(self, number: int) -> list[Message]:
        return [Message(chunk) for chunk in self.chunks(number)]

    def message(self, number: int) -> Message:
        """The format merges the parts of a message that is given more than once."""
        chunks = list(self.chunks(number))
        return Message(chunks[0] if len(chunks) == 1 else memoryview(b"".join(chunks)))

    def texts(self, number: int) -> list[str]:
        try:
            return [str(chunk, "utf-8") for chunk in self.chunks(number)]
        except UnicodeDecodeError:
            raise Malformed("a name in it is not text") from None

    def text(self, number: int) -> str:
        return ["", *self.texts(number)][-1]

    def integers(self, number: int) -> list[int]:
        found = []
        for value in self._fields.get(number, ()):
            if isinstance(value, int):
                found.append(value)
                continue
            position = 0
            while position < len(value):
                integer, position = _varint(value, position)
                found.append(integer)
        return found

    def integer(self, number: int) -> int:
        return [0, *self.integers(number)][-1]


def _varint(data: memoryview, position: int) -> tuple[int, int]:
    """A signed 64-bit number, and the position after it."""
    value = 0
    for count, byte in enumerate(data[position : position + 10]):
        value |= (byte & 127) << 7 * count
        if byte < 128:
            return (value + 2**63) % 2**64 - 2**63, position + count + 1
    raise Malformed("it ends in the middle of a number")
