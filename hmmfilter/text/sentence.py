"""The sentence, which a reader starts, each step adds to, and a writer writes down."""

from collections.abc import Iterable

from cython import address, cast, gil, p_uchar, p_uint, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.base.unicode import decode
from cython.cimports.hmmfilter.text.sentence import COLUMNS, ENDS_SENTENCE, Fold, Offsets
from cython.cimports.hmmfilter.text.strings import Strings, decoded
from cython.cimports.libc.string import memcpy

COLUMN_NAMES = ("tag", "lemma", "upos", "xpos", "feats")


def character_size(at: p_uchar, end: p_uchar) -> int:
    """A byte that is not UTF-8 counts as a character."""
    code = cast("u32", 0)
    han = 0xE4 <= at[0] <= 0xE9 and end - at >= 3 and at[1] & 0xC0 == 0x80 and at[2] & 0xC0 == 0x80
    return 3 if han else 1 if at[0] < 0x80 else decode(at, end, address(code))  # two common cases, made quick


def count_code_points(at: p_uchar, end: p_uchar) -> int:
    count = cast("Py_ssize_t", 0)
    while at < end:
        at, count = at + character_size(at, end), count + 1
    return count


class Sentence:
    """One line of input, or one paragraph, or one sentence of a table. It is reused for the next.

    `text` is all of it and `number` its line's number. Everything else has an item for each of `words[:count]`, or is a
    null pointer until a step fills it: `columns` of text, `confidence`, and `tags` and `labels`, which number the tag
    that was decoded and the one that is written (they differ for a lexicon's tag that the model lacks).

    If `raw`, the splitter found the words. Their `marks` then say where the text's own sentences end, and `tokens` has
    the stretch of text that each stands for, unless that is always the word itself. If `spaced`, a word may hold
    spaces. `given` is what a Python reader made of it, and `paths` its n-best list.
    """

    text: Span
    words: pointer[Span]
    tokens: pointer[Span]
    columns: pointer[pointer[Span]]
    count: int
    room: int
    raw: bool
    before: p_uint
    dropped: int
    folds_passed: int

    def __init__(self) -> None:
        self.folds, self.own_words = Buffer(), Strings()
        self.word_memory, self.mark_memory, self.offset_memory = Buffer(), Buffer(), Buffer()
        self.before_memory = Buffer()
        self.make_room(1)

    def clear(self) -> None:
        self.count = self.folds.size = 0
        self.raw, self.tokens, self.confidence = False, cast("Span*", 0), cast("float*", 0)
        for column in range(COLUMNS):
            self.columns[column] = cast("Span*", 0)

    def make_room(self, words: int) -> int:
        if words > self.room:
            self.room = words + words // 2
            self.words = cast("Span*", self.word_memory.reserve(self.room * sizeof(Span)))
            self.marks = cast("u8*", self.mark_memory.reserve(self.room))
        return 0

    def add(self, start: p_uchar, end: p_uchar) -> int:
        self.make_room(self.count + 1)
        self.words[self.count] = Span(start, end - start)
        self.count += 1
        return 0

    def load(self, words: Iterable[str]) -> int:
        """Starts anew from Python's strings. `text` has them with spaces between."""
        self.clear()
        return self.spell(words)

    def spell(self, words: Iterable[str]) -> int:
        """Replaces the words, and nothing else."""
        self.own_words.load(words)
        self.make_room(self.own_words.count)
        self.text, self.count, self.spaced = self.own_words.whole, self.own_words.count, True
        memcpy(self.words, self.own_words.items, self.count * sizeof(Span))
        return 0

    def sentence_end(self, first: int) -> int:
        """The word after the last of the sentence that begins at `first`."""
        if self.raw:
            for i in range(first, self.count):
                if self.marks[i] & ENDS_SENTENCE:
                    return i + 1
        return self.count

    def token(self, i: int) -> Span:
        return self.tokens[i] if self.tokens else self.words[i]

    def start_counting(self) -> int:
        """Notes for each byte of the text how many code points stand `before` its character."""
        self.before = before = cast("u32*", self.before_memory.reserve(4 * (self.text.size + 4)))
        text, size, byte, count = self.text.text, self.text.size, cast("Py_ssize_t", 0), cast("u32", 0)
        while byte < size:
            before[byte] = before[byte + 1] = before[byte + 2] = before[byte + 3] = count
            byte, count = byte + character_size(text + byte, text + size), count + 1
        before[size], self.dropped, self.folds_passed = count, 0, 0
        return 0

    def offset(self, at: p_uchar, starts: bool) -> int:
        """Goes on from the last call. A line end that was taken out lies before a start, and after an end."""
        folds, byte = cast("Fold*", self.folds.data), at - self.text.text
        while self.folds_passed < self.folds.size // cast("Py_ssize_t", sizeof(Fold)):
            fold = folds[self.folds_passed]
            if fold.at > byte or (fold.at == byte and not starts):
                break
            self.dropped += fold.dropped
            self.folds_passed += 1
        return self.before[byte] + self.dropped

    def offsets(self) -> pointer[Offsets]:
        """Two for each word of raw text: its own, and its token's. A word that is not in the text has its token's."""
        found = cast("Offsets*", self.offset_memory.reserve(2 * self.count * sizeof(Offsets)))
        self.start_counting()
        if not self.tokens:
            for i in range(self.count):
                start = self.offset(self.words[i].text, True)
                end = self.offset(self.words[i].text + self.words[i].size, False)
                found[2 * i] = found[2 * i + 1] = Offsets(start, end)
            return found
        first = cast("Py_ssize_t", 0)
        while first < self.count:
            token, end = self.token(first), first
            start = self.offset(token.text, True)
            while end < self.count and self.token(end).text == token.text:
                word = self.words[end]
                found[2 * end].start = -1
                if token.text <= word.text < token.text + token.size:
                    found[2 * end].start = self.offset(word.text, True)
                    found[2 * end].end = self.offset(word.text + word.size, False)
                end += 1
            whole = Offsets(start, self.offset(token.text + token.size, False))
            for i in range(first, end):
                found[2 * i + 1] = whole
                if found[2 * i].start < 0:
                    found[2 * i] = whole
            first = end
        return found

    def strings(self) -> list[str]:
        return [decoded(self.words[i]) for i in range(self.count)]

    def column(self, name: str) -> list[str | None]:
        """One of COLUMN_NAMES, or "confidence". A cell that is empty is None."""
        if name == "confidence":
            return [f"{self.confidence[i]:.4f}" for i in range(self.count)]
        cells = self.columns[cast("int", COLUMN_NAMES.index(name))]
        return [decoded(cells[i]) if cells and cells[i].size else None for i in range(self.count)]


class Step:
    """Adds to a sentence. A step belongs to one thread, and what it adds is good until it is applied again."""

    def apply(self, sentence: Sentence) -> int:
        with gil:
            raise NotImplementedError
