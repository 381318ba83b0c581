"""The one place that says which spellings are the same word, for taggers, splitters and lexicons alike.

Twins differ only in typography: width, how accents are composed, `_` for a space, and whatever the model's Folding
adds (curly marks, invisible characters, traditional Chinese). The folded form leaves out letter case as well.
"""

import unicodedata

from cython import address, cast, p_uint, pointer, sizeof
from cython.cimports.cpython.unicode import PyUnicode_4BYTE_KIND, PyUnicode_FromKindAndData
from cython.cimports.hmmfilter.base.hashing import mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.base.unicode import CODE_POINTS, JAMO_T, JAMO_V, decode, properties
from cython.cimports.hmmfilter.text.spelling import (
    ACCENT,
    CHINESE,
    DIGIT,
    DROPPED,
    HAN,
    HAS_LOWER,
    HAS_UPPER,
    KINDS,
    LATIN,
    LETTER,
    LOWER,
    MARKS,
    NORMAL_PIECE,
    NUMBER,
    OTHER,
    STARTS_LOWER,
    STARTS_UPPER,
    SYMBOL,
    UPPER,
    Character,
)
from cython.cimports.hmmfilter.text.strings import encoded
from cython.cimports.libc.stdlib import calloc

from hmmfilter.text.folding import Folding

CHARACTERS = cast("Character*", calloc(CODE_POINTS, sizeof(Character)))  # each is filled in when it is first met
CATEGORIES = {"Lu": UPPER, "Lt": UPPER, "Ll": LOWER, "Nd": DIGIT, "Lo": LETTER, "Lm": LETTER}
CATEGORIES |= {"Mn": ACCENT, "Mc": ACCENT, "Me": ACCENT}


def study(code: int) -> int:
    normal = unicodedata.normalize("NFKC", chr(code))
    letter = normal if len(normal) == 1 else chr(code)
    kind = CATEGORIES.get(unicodedata.category(letter), SYMBOL)
    if letter == "〇" or "\u3400" <= letter <= "\u9fff" or "\U00020000" <= letter <= "\U0003ffff":
        kind = HAN
    intricate = len(normal) != 1 or kind == ACCENT or properties(ord(letter)) & (JAMO_V | JAMO_T) != 0
    CHARACTERS[code].normal, CHARACTERS[code].intricate = ord(letter), intricate
    CHARACTERS[code].lower = ord("_" if letter.isspace() else letter.lower()[0])
    CHARACTERS[code].kind = kind
    return 0


def character(code: int) -> pointer[Character]:
    found = CHARACTERS + code
    if not (found.normal and found.lower and found.kind):  # another thread may be half way through it
        if 0x3400 <= code <= 0x9FFF:  # most Han characters
            found[0] = Character(code, code, HAN, False)
        else:
            study(code)
    return found


class Folder:
    """A model's Folding as two tables, indexed by code up to their limits. 0 leaves a character as it is."""

    def __init__(self, folding: Folding) -> None:
        self.twin_memory, self.case_memory = Buffer(), Buffer()
        self.twin_limit = self.fill(self.twin_memory, folding.variants, folding.standards, folding.invisible)
        self.case_limit = self.fill(self.case_memory, folding.lower_variants, folding.lower_standards, folding.dots)
        self.twins, self.cases = cast("u32*", self.twin_memory.data), cast("u32*", self.case_memory.data)

    def fill(self, memory: Buffer, letters: str, replacements: str, dropped: str) -> int:
        limit = ord(max(letters + dropped + "\0")) + 1
        table = cast("u32*", memory.zeros(4 * limit))
        for i in range(min(len(letters), len(replacements))):
            table[ord(letters[i])] = ord(replacements[i])
        for i in range(len(dropped)):
            table[ord(dropped[i])] = DROPPED
        return limit


class Spelling:
    """The last word read.

    `letters[:size]` is its folded form and `folded` the hash of that. `twin` is a hash that its twins share.
    `shape` hashes the kinds of its characters, with runs collapsed and each symbol standing for itself.
    """

    letters: p_uint
    size: int
    case: int

    def __init__(self, folder: Folder) -> None:
        self.folder, self.memory = folder, Buffer()

    def read(self, word: Span, caseless: bool) -> int:
        """If `caseless`, capitals make no difference to `twin` or `shape` either."""
        self.letters = cast("u32*", self.memory.reserve(4 * word.size))
        at, end = word.text, word.text + word.size
        self.size = code = 0
        intricate = False
        while at < end:
            code = at[0]
            at += 1 if code < 0x80 else decode(at, end, address(code))
            if code < self.folder.twin_limit and self.folder.twins[code]:
                code = self.folder.twins[code]
            if code != DROPPED:
                intricate |= character(code).intricate
                self.letters[self.size] = code
                self.size += 1
        if intricate:
            self.normalise()
        return self.fold(caseless)

    def normalise(self) -> int:
        whole = self.text(0, self.size)
        pieces = [whole[start : start + NORMAL_PIECE] for start in range(0, self.size, NORMAL_PIECE)]
        return self.set_letters("".join([unicodedata.normalize("NFKC", piece) for piece in pieces]))

    def set_letters(self, text: str) -> int:
        self.size = len(text)
        self.letters = cast("u32*", self.memory.reserve(4 * self.size))
        for i in range(self.size):
            self.letters[i] = ord(text[i])
        return 0

    def fold(self, caseless: bool) -> int:
        self.twin = self.shape = self.case = last = size = 0
        self.word_class = MARKS
        for i in range(self.size):
            found = character(self.letters[i])
            kind, lower = found.kind, found.lower
            if kind in (UPPER, LOWER):
                self.case |= HAS_UPPER if kind == UPPER else HAS_LOWER
                if i == 0:
                    self.case |= STARTS_UPPER if kind == UPPER else STARTS_LOWER
                kind = LETTER if caseless else kind
            if lower < self.folder.case_limit and self.folder.cases[lower]:
                lower = self.folder.cases[lower]
            if lower == DROPPED:
                continue
            self.letters[size] = lower
            size += 1
            self.twin = mix(self.twin, lower if caseless else found.normal if kind == UPPER else found.lower)
            symbol = KINDS + lower if kind == SYMBOL else kind
            if symbol != last and kind != ACCENT:
                self.shape, last = mix(self.shape, symbol), symbol
            if kind == DIGIT:
                self.word_class = max(self.word_class, NUMBER)
            elif kind == HAN:
                self.word_class = max(self.word_class, CHINESE)
            elif kind in (UPPER, LOWER, LETTER):
                latin = lower <= 0x24F or 0x1E00 <= lower <= 0x1EFF
                self.word_class = max(self.word_class, LATIN if latin else OTHER)
        self.size, self.folded = size, self.part(0, size)
        if size == 2 and self.letters[1] == ord("\N{COMBINING ENCLOSING KEYCAP}"):
            self.word_class = MARKS
        return 0

    def part(self, start: int, end: int) -> int:
        """The hash of some of the folded characters."""
        key = 1
        for i in range(start, end):
            key = key * 0x1FFFFF7 + self.letters[i]  # any odd number above the last code point would do
        return mix(key, 0)

    def text(self, start: int, end: int) -> str:
        return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, self.letters + start, end - start)

    def load(self, word: str) -> int:
        text = encoded(word)
        return self.read(Span(text, len(text)), False)

    def folded_form(self, word: str) -> str:
        self.load(word)
        return self.text(0, self.size)
