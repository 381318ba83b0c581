"""Python's way through the steps: strings in, lists out."""

from collections.abc import Iterable, Sequence
from typing import Any

from cython import pointer
from cython.cimports.cpython.unicode import PyUnicode_AsUTF8String, PyUnicode_Substring
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.formats.scanner import LineReader
from cython.cimports.hmmfilter.pipeline.word import Word
from cython.cimports.hmmfilter.pipeline.worker import Steps
from cython.cimports.hmmfilter.search.decoder import Decoder
from cython.cimports.hmmfilter.text.sentence import (
    ENDS_SENTENCE,
    FEATS,
    LEMMA,
    SHARES_TOKEN,
    TAG,
    UPOS,
    XPOS,
    Offsets,
    Sentence,
    Step,
    count_code_points,
)
from cython.cimports.hmmfilter.text.strings import decoded, encoded


def cell(column: pointer[Span], i: int) -> str | None:
    return decoded(column[i]) if column and column[i].size else None


class Caller:
    """For one thread. `decoder` is that of its tagging step, if it has one, and holds the last sentence."""

    line_start: int

    def __init__(self, steps: Sequence[Step], labels: tuple[str, ...] = (), decoder: Decoder | None = None) -> None:
        self.steps, self.labels, self.decoder = Steps(steps), labels, decoder
        self.sentence, self.reader = Sentence(), LineReader()

    def load(self, words: Iterable[str]) -> int:
        if isinstance(words, str):
            raise TypeError("`words` is a list of words, not a string; split it first, or use `annotate`")
        if not hasattr(words, "__iter__"):
            raise TypeError(f"`words` must be an iterable of strings, not {type(words).__name__}")
        self.sentence.load(words)
        return self.steps.apply(self.sentence)

    def tags(self, words: Iterable[str]) -> list[str]:
        self.load(words)
        return [self.labels[self.sentence.labels[i]] for i in range(self.sentence.count)]

    def pairs(self, words: Iterable[str]) -> list[tuple[str, str]]:
        listed: Any = words
        if type(words) is not list and hasattr(words, "__iter__") and not isinstance(words, str):
            listed = list(words)
        self.load(listed)
        return [(listed[i], self.labels[self.sentence.labels[i]]) for i in range(self.sentence.count)]

    def triples(self, words: Iterable[str]) -> list[tuple[str, str, float]]:
        pairs = self.pairs(words)
        return [(pairs[i][0], pairs[i][1], self.sentence.confidence[i]) for i in range(self.sentence.count)]

    def log_probability(self, words: Iterable[str]) -> float:
        self.load(words)
        return self.sentence.log_probability

    def columns(self, words: Iterable[str], names: Iterable[str]) -> dict[str, list[str | None]]:
        self.load(words)
        return {name: self.sentence.column(name) for name in names}

    def feed(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"`text` must be a string, not {type(text).__name__}")
        try:
            data, self.text = PyUnicode_AsUTF8String(text), text
        except UnicodeEncodeError:
            data = encoded(text)
            self.text = decoded(Span(data, len(data)))  # as the kernels count its code points
        self.line_start = 0
        return self.reader.load(data)

    def next_line(self) -> bool:
        if self.reader.done and self.reader.at < self.reader.end:
            line = self.sentence.text
            self.line_start += count_code_points(line.text, line.text + line.size) + 1
        if not self.reader.next(self.sentence):
            return False
        self.steps.apply(self.sentence)
        return True

    def segment(self, text: str) -> list[str]:
        self.feed(text)
        words: list[str] = []
        while self.next_line():
            offsets = self.sentence.offsets()
            line: list[Any] = [None] * self.sentence.count  # quicker than to append
            for i in range(self.sentence.count):
                line[i] = self.spelt(i, offsets)
            if words:
                words += line
            else:
                words = line
        return words

    def spans(self, text: str) -> list[tuple[int, int]]:
        self.feed(text)
        spans = []
        while self.next_line():
            offsets = self.sentence.offsets()
            for i in range(self.sentence.count):
                spans.append((self.line_start + offsets[2 * i].start, self.line_start + offsets[2 * i].end))
        return spans

    def annotate(self, text: str) -> list[list[Word]]:
        self.feed(text)
        sentences: list[list[Word]] = []
        words: list[Word] = []
        while self.next_line():
            offsets = self.sentence.offsets()
            for i in range(self.sentence.count):
                words.append(self.word(i, offsets))
                if self.sentence.marks[i] & ENDS_SENTENCE:
                    sentences.append(words)
                    words = []
        return sentences

    def spelt(self, i: int, offsets: pointer[Offsets]) -> str:
        """Word i. To slice the text is quicker than to decode the word, but an expansion may not be in the text."""
        if self.sentence.tokens:
            return decoded(self.sentence.words[i])
        own = offsets[2 * i]
        return PyUnicode_Substring(self.text, self.line_start + own.start, self.line_start + own.end)

    def word(self, i: int, offsets: pointer[Offsets]) -> Word:
        word, columns, marks = Word.__new__(Word), self.sentence.columns, self.sentence.marks
        own, token = offsets[2 * i], offsets[2 * i + 1]
        word.text = self.spelt(i, offsets)
        word.start, word.end = self.line_start + own.start, self.line_start + own.end
        if columns[TAG]:
            word.tag = self.labels[self.sentence.labels[i]]
        if columns[UPOS] or columns[XPOS]:
            word.lemma, word.feats = cell(columns[LEMMA], i), cell(columns[FEATS], i)
            word.upos, word.xpos = cell(columns[UPOS], i), cell(columns[XPOS], i)
        if marks[i] & SHARES_TOKEN or (i + 1 < self.sentence.count and marks[i + 1] & SHARES_TOKEN):
            word.multiword = self.line_start + token.start, self.line_start + token.end
        return word
