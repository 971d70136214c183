"""A log's lines as bytes, and its bytes as lines that have been checked."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from io import BytesIO

import msgspec

from gunflash_events.collector import without_gc
from gunflash_events.errors import Damaged, Unusable
from gunflash_events.line import (
    Decoder,
    Line,
    Lines,
    format_of,
    has_seal,
    looks_like_log,
    seal,
    sealed_count,
    sound_hash,
)
from gunflash_events.text import decoded
from gunflash_events.version import FORMAT

DecoderFor = Callable[[str], Decoder]
"""Gives the reader of a game's lines, from the name of its ruleset."""

_KNOWN_FORMATS = tuple(b'{"format":%d,' % known for known in range(1, FORMAT + 1))
_UNDECODABLE = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)


class _Header(msgspec.Struct):
    ruleset: str


class Codec:
    """Encodes and decodes the lines of one log. `name` is what errors call that log."""

    def __init__(self, name: str, decoder_for: DecoderFor) -> None:
        self.name, self._decoder_for = name, decoder_for

    def sealed(self, lines: Sequence[Line], head: str) -> tuple[bytes, list[Line]]:
        """The bytes to store after `head`, and the lines as a reader will find them.

        Encoding checks nothing, so each line is decoded again before it may be stored.
        """
        data, stored = [], []
        for line in lines:
            raw = seal(line, head)
            try:
                stored.append(self.decode(raw, first=not head))
            except msgspec.ValidationError as error:
                raise Unusable(f"That cannot be stored in a log: {error}.") from None
            data.append(raw + b"\n")
            head = stored[-1].hash
        return b"".join(data), stored

    @without_gc()
    def read(self, data: bytes) -> tuple[Lines, bytes]:
        """The whole lines of a log in UTF-8, and the torn bytes after them."""
        lines = Lines(self.name)
        if untouched := self._all_at_once(data):
            lines += untouched
            return lines, b""
        head, torn = "", b""
        seq = 0
        for number, row in enumerate(BytesIO(data), 1):
            if not (raw := row.strip()):
                lines.blanks.append(len(lines))
                continue
            if sound := sound_hash(raw, head):
                lines.append(line := self.decoded(raw, number, seq))
                head, seq = sound, seq + len(line.events)
            elif lines and not row.endswith(b"\n") and not has_seal(raw, head):
                torn = row
            elif lines or has_seal(raw) or looks_like_log(data):
                raise self._unsound(raw, number)
            else:
                raise Unusable(f"{self.name} is not a Gunflash log. 'gunflash new SCENARIO GAME' starts one.")
        if not lines:
            raise Unusable(f"{self.name} is empty, so it is not a Gunflash log.")
        return lines, torn

    def decoded(self, raw: bytes, number: int, seq: int) -> Line:
        """The line that follows event `seq`. `number` is its place in the file, for an error to name."""
        if not raw.startswith(_KNOWN_FORMATS):
            self._check_format(raw, number)
        try:
            line = self.decode(raw, first=not seq)
        except _UNDECODABLE as error:
            raise self._damaged(number, f"it does not hold valid events ({error})") from None
        for event in line.events:
            if event.seq != (seq := seq + 1):
                raise self._damaged(number, f"event {event.seq} stands where {seq} should")
        if not line.events:
            raise self._damaged(number, "it holds no event")
        return line

    def decode(self, raw: bytes, *, first: bool) -> Line:
        """Decode a line, checking only its types. The first line names the game, and so the events of all the rest."""
        if first:
            self._decoder = self._decoder_for(msgspec.json.decode(raw, type=_Header).ruleset)
        return self._decoder.decode(raw)

    def _all_at_once(self, data: bytes) -> list[Line]:
        """Empty unless every line is just as it was written. Reading them one by one then names any fault."""
        if not (count := sealed_count(data, _KNOWN_FORMATS)):
            return []
        with suppress(*_UNDECODABLE):
            self.decode(data[: data.index(b"\n")], first=True)
            lines = self._decoder.decode_lines(data)
            events = [line.events for line in lines]
            numbers = [event.seq for some in events for event in some]
            if len(lines) == count and all(events) and numbers == [*range(1, len(numbers) + 1)]:
                return lines
        return []

    def _check_format(self, raw: bytes, number: int) -> None:
        if (found := format_of(raw) or 0) > FORMAT:
            raise Unusable(
                f"{self.name}, line {number}: a newer Gunflash wrote this in log format {found}, "
                f"and this one reads up to format {FORMAT}. Upgrade Gunflash to open it."
            )

    def _unsound(self, raw: bytes, number: int) -> Damaged:
        cause = "its hash does not hold: it was changed, or a line before it was lost"
        if (found := format_of(raw) or 0) > FORMAT:
            cause += f". It also names log format {found}, which is newer than this Gunflash reads"
        return self._damaged(number, cause)

    def _damaged(self, number: int, cause: str) -> Damaged:
        return Lines(self.name).damaged(number, cause)


def as_utf8(data: bytes) -> bytes:
    """A log as its format has it, though an editor may have saved it anew. What is no log is left as it is."""
    if format_of(data.lstrip()) is None:
        with suppress(Unusable):
            if looks_like_log(text := decoded(data, "The log", errors="replace").text.encode()):
                return text
    return data
