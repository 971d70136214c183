"""What a word processor or an e-mail program does to typed text, undone."""

import unicodedata

_SPACES = dict.fromkeys((0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000), " ")
_UNSEEN = dict.fromkeys((0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF))
_SIGNS = str.maketrans(
    dict.fromkeys("\u201c\u201d\u201e\xab\xbb", '"')
    | dict.fromkeys("\u2018\u2019\u201a", "'")
    | dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-")
)


def plain_spaces(text: str) -> str:
    """Changes nothing that the eye can tell: each space is the ordinary one, and each accent is part of its letter."""
    return text if text.isascii() else unicodedata.normalize("NFC", text.translate(_SPACES | _UNSEEN))


def plain_signs(text: str) -> str:
    """Quotes and dashes as a keyboard has them."""
    return text if text.isascii() else text.translate(_SIGNS)
