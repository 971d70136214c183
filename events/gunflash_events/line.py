"""One order as one line of JSON, chained to the line before it by SHA-256."""

import json
import re
from binascii import hexlify
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import reduce
from hashlib import sha256
from io import BytesIO
from operator import or_
from typing import Annotated, Any, Generic, TypeAlias, TypeVar

import msgspec

from gunflash_events import common, consent
from gunflash_events.base import Event, Value, event_types
from gunflash_events.common import Continuation
from gunflash_events.errors import Damaged, Unusable
from gunflash_events.version import FIRST_REVISION

E = TypeVar("E", bound=Event, covariant=True)

_HASH_KEY = b',"hash":"'
_SEAL = _HASH_KEY + b'%s"}'
_SEAL_LENGTH = len(_SEAL % bytes(64))
_FORMAT = re.compile(rb'\{"format":(\d{1,6}),')
_KEYS = (re.compile(rb'"program"\s*:\s*"'), re.compile(rb'"hash"\s*:\s*"[0-9a-f]{64}"'))
_NOT_ASCII = re.compile(r"[^\x00-\x7e]")


class Stored(Value, Generic[E], frozen=True):
    """An order and all that came of it."""

    format: int
    """The line's format version. It is always first, so that a line starts `{"format":2,`."""
    program: str
    """The version of Gunflash that wrote it."""
    time: str
    """When it was stored, in UTC: `2026-03-01T19:30:00Z`."""
    order: str
    """The order as typed; `undo` or `redo`; or nothing, on the first line."""
    events: tuple[E, ...]
    """One or more events."""
    by: str | None = None
    """The side that gave the order, if that is known."""
    viewer: str | None = None
    """The side whose view it was typed in, if any."""
    game: str | None = None
    """On the first line only: a random id."""
    ruleset: str | None = None
    """On the first line only: the game, which selects the types of event."""
    parent: str | None = None
    """On the first line of a fork: the head of the log that it was taken from."""
    revision: Annotated[int, msgspec.Meta(ge=FIRST_REVISION)] | None = None
    """The revision of the rules that judged it, which each release that corrects a rule raises. A line of format 1 has
    none, and counts as revision 1.
    """
    hash: str = ""
    """The seal, which is always last."""

    @property
    def judged_under(self) -> int:
        """The revision of the rules that gave these events."""
        return self.revision or FIRST_REVISION

    @property
    def first(self) -> int:
        return self.events[0].seq

    @property
    def last(self) -> int:
        return self.events[-1].seq


Line = Stored[Event]
Decoder: TypeAlias = "msgspec.json.Decoder[Line]"


class Lines(list[Line]):
    """The lines of one file. `blanks` has, for each blank line among them, how many lines came before it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name
        self.blanks: list[int] = []

    def number(self, index: int) -> int:
        """A line's number in the file, as an editor counts: from 1, and with the blank lines."""
        return index + 1 + bisect_right(self.blanks, index)

    def damaged(self, number: int, cause: str) -> Damaged:
        remedy = "'gunflash repair GAME NEW' saves the sound part."
        return Damaged(f"{self.name}, line {number} is damaged: {cause}. {remedy}", number)


def decoder(own_events: Sequence[type[Event]], continuations: Iterable[type[Continuation]] = ()) -> Decoder:
    """The strict reader of one game's lines: the common events and its own, with its own continuations in them."""
    stored: Any = Stored
    resumable: Any = reduce(or_, (common.StepsLeft, *continuations))
    line_type = stored[reduce(or_, (*event_types(common, consent), *own_events))]
    return msgspec.json.Decoder(line_type, dec_hook=lambda _, fields: msgspec.convert(fields, resumable))


def chained(previous: str, body: bytes) -> str:
    return sha256(previous.encode() + body).hexdigest()


def seal(line: Line, previous: str) -> bytes:
    """The bytes to store, without a line ending: ASCII, closed by the hash of all that precedes it."""
    try:
        text = msgspec.json.encode(msgspec.structs.replace(line, hash="")).decode()
    except UnicodeEncodeError:
        raise Unusable("The text holds bytes that are not characters. Please type it again.") from None
    body = _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], text).encode("ascii")[:-1]
    return body + _SEAL % chained(previous, body).encode()


def sound_hash(raw: bytes, previous: str) -> str | None:
    """The line's hash, if its bytes bear it out."""
    expected = sha256(previous.encode() + raw[:-_SEAL_LENGTH]).hexdigest()
    return expected if raw.endswith(_SEAL % expected.encode()) else None


def sealed_count(data: bytes, openings: tuple[bytes, ...]) -> int:
    """How many lines a log has, if each has one of the `openings`, a sound hash and a bare line feed; otherwise 0."""
    head, count, end = b"", 0, -_SEAL_LENGTH - 1
    for row in BytesIO(data):
        head, count = hexlify(sha256(head + row[:end]).digest()), count + 1
        if row[end:] != _HASH_KEY + head + b'"}\n' or not row.startswith(openings):
            return 0
    return count


def has_seal(raw: bytes, previous: str = "") -> bool:
    """Whether a line was written to its end, whatever has happened to it since."""
    if _HASH_KEY in raw[: len(_HASH_KEY) - _SEAL_LENGTH]:
        return True
    return raw[:-2].endswith(chained(previous, raw[:-_SEAL_LENGTH]).encode())


def looks_like_log(data: bytes) -> bool:
    """Whether these bytes hold a line of a log, however it was rearranged."""
    return format_of(data.lstrip()) is not None or all(key.search(data) for key in _KEYS)


def format_of(raw: bytes) -> int | None:
    """A line's format. It is read before anything else, so that a newer line is not taken for damage."""
    found = _FORMAT.match(raw)
    return int(found[1]) if found else None
