"""What the guesser and the CRF see in a word's spelling. hmmfilter-model(5) specifies each feature."""

from cython import cast, p_short, p_ulonglong, p_ushort, pointer
from cython.cimports.hmmfilter.base.hashing import mix
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.features.clues import (
    BIAS,
    CHARACTER,
    FIRST,
    LAST,
    LENGTH,
    LONGEST_AFFIX,
    LONGEST_LENGTH,
    LONGEST_RELATIVE,
    MOST_SPELLINGS,
    NO_TAG,
    OUTSIDE,
    PATTERN,
    PIECES,
    PREFIX,
    SHAPE,
    SHAPE_ENDING,
    SPELLING,
    STEM,
    STEM_REST,
    SUFFIX,
    TAIL,
    Clue,
)
from cython.cimports.hmmfilter.store.outside import OutsideWords
from cython.cimports.hmmfilter.store.vocabulary import Vocabulary
from cython.cimports.hmmfilter.store.weights import STEPS_IN_ONE, Weights
from cython.cimports.hmmfilter.text.spelling import CHINESE, Spelling

NAMES = {
    BIAS: "being a rare word",
    SHAPE: "its shape",
    LENGTH: "its length",
    PREFIX: "prefix {text}",
    SUFFIX: "suffix {text}",
    SHAPE_ENDING: "its shape with ending {text}",
    STEM: "starts with {text}{tag}",
    STEM_REST: "a known word{tag} plus {text}",
    TAIL: "ends with {text}{tag}",
    SPELLING: "another spelling{tag}",
    CHARACTER: "character {text}",
    PATTERN: "its pattern of repeated characters",
    FIRST: "first part {text}{tag}",
    LAST: "last part {text}{tag}",
    PIECES: "the tags of its first and last part",
}


class Clues:
    """After `read` and `extract`, `keys[:count]` are the word's features and `clues` say what they are."""

    keys: p_ulonglong
    clues: pointer[Clue]
    symbols: p_ushort
    count: int
    symbol_count: int

    def __init__(self, vocabulary: Vocabulary, outside: OutsideWords, for_crf: bool = False) -> None:
        self.vocabulary, self.outside, self.for_crf = vocabulary, outside, for_crf
        self.spelling = Spelling(self.vocabulary.folder)

    def read(self, word: Span, caseless: bool) -> int:
        self.caseless = caseless
        self.spelling.read(word, caseless)
        size = self.spelling.size  # the word and its likeliest relatives will be looked up, so the waits can overlap
        self.vocabulary.index.expect(self.spelling.folded)
        for cut in range(1, min(size, 4)):
            self.vocabulary.index.expect(self.spelling.part(0, size - cut))
            self.vocabulary.index.expect(self.spelling.part(cut, size))
        return 0

    def add(self, kind: int, start: int, end: int, tag: int, value: int) -> None:
        """One model holds the weights of the CRF, the guesser and the caseless guesser, so their keys differ."""
        family = kind << 17
        if self.for_crf:
            family += 1 << 16
        elif self.caseless:
            family += 1 << 15
        self.clues[self.count] = Clue(kind, tag, start, end)
        self.keys[self.count] = mix(mix(family, tag + 1), value)
        self.count += 1

    def add_part(self, kind: int, start: int, end: int, tag: int, value: int) -> None:
        self.add(kind, start, end, tag, self.spelling.part(start, end) + value)

    def usual_tag(self, start: int, end: int) -> int:
        return self.vocabulary.usual_tag(self.spelling.part(start, end))

    def look_outside(self) -> None:
        self.symbol_count = self.outside.find(self.spelling, self.caseless, self.symbols)

    def extract(self) -> None:
        size, shape = self.spelling.size, self.spelling.shape
        self.count = 0
        self.add(BIAS, 0, 0, NO_TAG, 0)
        self.add(SHAPE, 0, 0, NO_TAG, shape)
        self.add(LENGTH, 0, 0, NO_TAG, min(size, LONGEST_LENGTH))
        for length in range(1, min(size, LONGEST_AFFIX) + 1):
            self.add_part(PREFIX, 0, length, NO_TAG, 0)
        for length in range(1, min(size, LONGEST_AFFIX) + 1):
            self.add_part(SUFFIX, size - length, size, NO_TAG, 0)
        for length in range(1, min(size, 2) + 1):
            self.add_part(SHAPE_ENDING, size - length, size, NO_TAG, shape if length > 1 else shape + min(size, 5))
        self.add_relatives()
        if not self.caseless:
            self.add_spellings()
        if self.spelling.word_class == CHINESE:
            self.add_characters()
        else:
            self.add_pieces()
        self.add_outside()

    def add_relatives(self) -> None:
        """The longest known words that start and end this one."""
        size = self.spelling.size
        shortest = 1 if self.spelling.word_class == CHINESE else 2
        for length in range(min(size - 1, LONGEST_RELATIVE), shortest - 1, -1):
            tag = self.usual_tag(0, length)
            if tag >= 0:
                self.add(STEM, 0, length, tag, 0)
                self.add_part(STEM_REST, length, size, tag, 0)
                self.add(STEM, 0, length, tag, mix(self.spelling.shape, min(length, 5) << 8 | min(size - length, 4)))
                break
        for length in range(min(size - 1, LONGEST_RELATIVE), shortest - 1, -1):
            tag = self.usual_tag(size - length, size)
            if tag >= 0:
                self.add(TAIL, size - length, size, tag, min(length, 4))
                break

    def add_spellings(self) -> None:
        word = self.vocabulary.find_folded(self.spelling.folded)
        for _ in range(MOST_SPELLINGS):
            if word < 0:
                break
            other = self.vocabulary.words + word
            if other.twin != self.spelling.twin:
                self.add(SPELLING, 0, 0, other.usual, 0)
                self.add(SPELLING, 0, 0, other.usual, self.spelling.shape)
                if other.second >= 0:
                    self.add(SPELLING, 0, 0, other.second, 1)
            word = other.other_spelling

    def add_characters(self) -> None:
        size, letters = self.spelling.size, self.spelling.letters
        pattern = 1  # for each character, where it first occurs: AABB is 0 0 2 2
        for i in range(min(size, LONGEST_AFFIX)):
            self.add_part(CHARACTER, i, i + 1, NO_TAG, 0)
            first = 0
            while letters[first] != letters[i]:
                first += 1
            pattern = pattern * 8 + first
        self.add(PATTERN, 0, 0, NO_TAG, pattern)
        if size > 1:
            self.add(FIRST, 0, 1, self.usual_tag(0, 1), min(size, 4))
            self.add(LAST, size - 1, size, self.usual_tag(size - 1, size), min(size, 4))

    def add_pieces(self) -> None:
        """The first and last piece of a word with spaces or hyphens in it."""
        size, first, last = self.spelling.size, 0, 0
        for i in range(1, size - 1):
            if self.spelling.letters[i] in (ord("-"), ord("_")):
                first, last = first or i, i + 1
        if first:
            head, tail = self.usual_tag(0, first), self.usual_tag(last, size)
            self.add(FIRST, 0, first, head, 0)
            self.add(LAST, last, size, tail, 0)
            self.add_part(FIRST, 0, first, NO_TAG, 0)
            self.add_part(LAST, last, size, NO_TAG, 0)
            self.add(PIECES, 0, 0, NO_TAG, (head + 1) << 16 | tail + 1)

    def add_outside(self) -> None:
        """Each symbol that dictionaries and vectors give the word: alone, with the next one, and with the length."""
        self.look_outside()
        for i in range(self.symbol_count):
            symbol = self.symbols[i] << 8 if self.symbols[i] else i  # it means the same in any column
            self.add(OUTSIDE, i, i, NO_TAG, symbol)
            if i + 1 < self.symbol_count:
                self.add(OUTSIDE, i, i, NO_TAG, mix(mix(symbol, 1), self.symbols[i + 1]))
            if i == 0:
                self.add(OUTSIDE, i, i, NO_TAG, mix(mix(symbol, 2), self.spelling.shape + min(self.spelling.size, 4)))

    def describe(self, i: int) -> str:
        clue = self.clues[i]
        if clue.kind == OUTSIDE:
            symbol = self.symbols[clue.start]
            return self.outside.part.symbols[symbol - 1] if symbol else "nothing from the dictionary or the vectors"
        tag = f" ({self.vocabulary.tags[clue.tag]})" if clue.tag >= 0 else ""
        return NAMES[clue.kind].format(text=self.spelling.text(clue.start, clue.end), tag=tag)

    def evidence(self, weights: Weights, tag: int, sums: p_short) -> list[tuple[str, float]]:
        """Each feature of the word that was read, with its weight for the tag, unless that is 0.

        `sums` is a spare row.
        """
        self.extract()
        weights.locate(self.keys, self.count)
        found: dict[str, float] = {}
        for i in range(self.count):
            sums[tag] = 0
            weights.add(self.keys + i, 1, sums)
            if sums[tag]:
                name = self.describe(i)
                found[name] = found.get(name, 0.0) + sums[tag] / cast("double", STEPS_IN_ONE)
        return list(found.items())
