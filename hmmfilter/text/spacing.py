"""Where spaces stand between words, for a corpus that has no raw text."""

import unicodedata
import zlib
from functools import lru_cache

from hmmfilter.base.unicode import has_property

APOSTROPHES = ("'", "’")
STRAIGHT_QUOTES = ('"', "'", "``", "''")


@lru_cache(1 << 14)
def is_unspaced(character: str) -> bool:
    return has_property(character, "unspaced")


@lru_cache(1 << 16)
def is_spelt(word: str) -> bool:
    """Whether it has letters or digits, and all are of a script with spaces, in whatever width."""
    letters = list(filter(str.isalnum, unicodedata.normalize("NFKC", word)))
    return bool(letters) and not any(map(is_unspaced, letters))


def leanings(word: str, quoted: bool, tight: bool) -> tuple[bool, bool]:
    """Whether the word is written close to the one before it, and to the one after."""
    if word in STRAIGHT_QUOTES:
        return quoted, not quoted
    if any(map(str.isalnum, word)):
        clitic = word.startswith(APOSTROPHES) or (word[1:2] in APOSTROPHES and len(word) == 3)  # 's, n't
        return clitic, word.endswith(APOSTROPHES)  # l'
    if (closing := has_property(word[0], "closing")) or has_property(word[0], "opening"):
        return closing, not closing
    return tight, tight


def guess_spaces(words: list[str]) -> list[bool]:
    """Whether a space follows each word. The same words always get the same answer."""
    if not words:
        return []
    if any(is_unspaced(word[0]) for word in words):
        # In a script without spaces, one stands only between two words of another script.
        spelt = list(map(is_spelt, words))
        return [spelt[i] and spelt[i + 1] for i in range(len(words) - 1)] + [False]
    close, quoted = [], False
    # Hyphens and slashes are written both ways, so half of all sentences get them without spaces.
    tight = zlib.crc32("".join(words).encode(errors="surrogateescape")) % 2 == 0
    for word in words:
        close.append(leanings(word, quoted, tight))
        quoted ^= word in STRAIGHT_QUOTES
    return [not close[i][1] and not close[i + 1][0] for i in range(len(words) - 1)] + [True]
