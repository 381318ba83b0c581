"""A word as characters: its folded form (NFKC, lower case, `_` for space), shape and class."""

import unicodedata

from cython import cast, p_uchar, p_uint
from cython.cimports.cpython.unicode import PyUnicode_FromKindAndData
from cython.cimports.hmmfilter.base.hashing import mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import (
    ACCENT,
    CHINESE,
    DIGIT,
    HAN,
    LATIN,
    LETTER,
    LOWER,
    MARKS,
    NUMBER,
    OTHER,
    SYMBOL,
    UPPER,
    Span,
)
from cython.cimports.libc.stdlib import calloc

# A character's traits are kind << 24 | UNSTABLE | its lower case, worked out when it is first met.
CHARACTERS = cast("u32*", calloc(0x110000, 4))
CODE = 0x1FFFFF
UNSTABLE = 1 << 23  # NFKC may change it, or join it to the character before


def study(code: int) -> int:
    character = chr(code)
    category = unicodedata.category(character)
    kind = {"Lu": UPPER, "Lt": UPPER, "Ll": LOWER, "Nd": DIGIT, "Lo": LETTER, "Lm": LETTER}.get(category, SYMBOL)
    if category[0] == "M":
        kind = ACCENT
    if code == 0x3007 or 0x20000 <= code < 0x40000:
        kind = HAN
    unstable = kind == ACCENT or 0x1160 <= code < 0x1200 or not unicodedata.is_normalized("NFKC", character)
    lower = ord(character.lower()[0] if character.strip() else "_")
    CHARACTERS[code] = kind << 24 | (UNSTABLE if unstable else 0) | lower
    return CHARACTERS[code]


def traits(code: int) -> int:
    if 0x3400 <= code < 0xA000:
        return cast("u32", HAN) << 24 | code
    return CHARACTERS[code] or study(code)


def kind_of(code: int) -> int:
    return traits(code) >> 24


def decode(at: p_uchar, end: p_uchar, code: p_uint) -> int:
    """Reads one character and returns its size. A byte that is not UTF-8 reads as U+FFFD."""
    code[0] = at[0]
    if at[0] < 0x80:
        return 1
    size = 2 if at[0] < 0xE0 else 3 if at[0] < 0xF0 else 4
    code[0] &= 0x7F >> size
    for i in range(1, size):
        if at[0] < 0xC2 or at + i >= end or at[i] >> 6 != 2:
            code[0] = 0xFFFD
            return 1
        code[0] = code[0] << 6 | at[i] & 0x3F
    code[0] = min(code[0], 0x10FFFF)
    return size


class Spelling:
    """The last word read.

    `letters[:size]` is its folded form and `folded` the hash of that. `twin` is the same hash before the change
    of case. `shape` hashes the kinds of its characters, with runs collapsed and each symbol standing for itself.
    """

    letters: p_uint
    size: int

    def __init__(self) -> None:
        self.memory = Buffer()

    def read(self, word: Span) -> int:
        self.letters = cast("u32*", self.memory.reserve(4 * word.size))
        at, end = word.text, word.text + word.size
        self.size = seen = 0
        while at < end:
            at += decode(at, end, self.letters + self.size)
            seen |= traits(self.letters[self.size])
            self.size += 1
        if seen & UNSTABLE:
            self.normalise()
        return self.fold()

    def normalise(self) -> int:
        # In pieces, because sorting a long run of accents takes quadratic time.
        whole = self.text(0, self.size)
        text = "".join([unicodedata.normalize("NFKC", whole[i : i + 256]) for i in range(0, self.size, 256)])
        self.size = len(text)
        self.letters = cast("u32*", self.memory.reserve(4 * self.size))
        for i in range(self.size):
            self.letters[i] = ord(text[i])
        return 0

    def fold(self) -> int:
        self.twin = self.shape = last = 0
        self.word_class = MARKS
        for i in range(self.size):
            found = traits(self.letters[i])
            kind, lower = found >> 24, found & CODE
            self.twin = mix(self.twin, self.letters[i] if kind == UPPER else lower)
            self.letters[i] = lower
            symbol = lower + 8 if kind == SYMBOL else kind
            if symbol != last and kind != ACCENT:
                self.shape, last = mix(self.shape, symbol), symbol
            if kind == DIGIT:
                self.word_class = max(self.word_class, NUMBER)
            elif kind == HAN:
                self.word_class = max(self.word_class, CHINESE)
            elif kind in (UPPER, LOWER, LETTER):
                self.word_class = max(self.word_class, LATIN if lower < 0x250 or lower >> 8 == 0x1E else OTHER)
        self.folded = self.part(0, self.size)
        return 0

    def part(self, start: int, end: int) -> int:
        """The hash of some of the folded characters."""
        key = 1
        for i in range(start, end):
            key = key * 0x1FFFFF7 + self.letters[i]
        return mix(key, 0)

    def text(self, start: int, end: int) -> str:
        return PyUnicode_FromKindAndData(4, self.letters + start, end - start)
