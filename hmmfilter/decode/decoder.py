"""One thread's way from words to tags: a block of bytes in one call without the GIL, or a list of strings."""

from collections.abc import Iterable

from cython import cast, nogil, p_float, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.decode.lattice import Lattice
from cython.cimports.hmmfilter.decode.posterior import Posterior
from cython.cimports.hmmfilter.decode.restrictor import Restrictor
from cython.cimports.hmmfilter.decode.scorer import Scorer
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.formats.writer import Writer
from cython.cimports.hmmfilter.model.restrictions import Restrictions


class Decoder:
    def __init__(self, scorer: Scorer, restrictions: Restrictions) -> None:
        self.scorer, self.restrictor, self.lattice = scorer, Restrictor(restrictions, scorer), Lattice(scorer)
        self.posterior, self.line, self.labels = Posterior(self.lattice), Line(), restrictions.labels
        self.tag_memory, self.confidence_memory = Buffer(), Buffer()

    def decode(self, line: Line) -> int:
        self.scorer.read(line)
        self.restrictor.apply(line)
        return self.search(line)

    def search(self, line: Line) -> int:
        """Viterbi, which steps back to offer more tags wherever the span scheme leaves it no way on."""
        self.lattice.begin()
        stuck = self.lattice.advance(1)
        while stuck:
            stuck = self.mend(line, stuck)
        self.lattice.trace_back()
        return 0

    def mend(self, line: Line, column: int) -> int:
        """Widens the words up to a forbidden step: 1, 4 and then 16 back, at first sparing those that the user fixed.

        Returns the next column at which the search is stuck, or 0.
        """
        stuck = column
        for attempt in range(6):
            first = max(column - (1 << 2 * (attempt % 3)), 1)
            for i in range(first, min(column, line.count) + 1):
                if attempt >= 3 or self.restrictor.choice_at(line, i - 1) < 0:
                    self.restrictor.widen(self.lattice.tokens + i)
            stuck = self.lattice.advance(min(first, stuck))
            if not 0 < stuck <= column:
                return stuck
        while 0 < stuck <= column:  # the corpus's tags allow no legal path
            stuck = self.lattice.advance(stuck + 1)
        return stuck

    def label(self, i: int) -> int:
        """Of word i on the best path."""
        token = self.lattice.tokens + i + 1
        return token.candidates[self.lattice.states[token.first + token.best].candidate].label

    def confidences(self) -> p_float:
        found = cast("float*", self.confidence_memory.reserve(4 * self.lattice.count))
        temperature = self.scorer.temperature
        self.posterior.forward()
        self.posterior.backward()
        for i in range(self.lattice.count):
            known = self.lattice.tokens[i + 1].entry.word >= 0  # counts are more overconfident than guesses are
            found[i] = self.posterior.confidence(i + 1, temperature if known else (temperature + 1) / 2)
        return found

    def total(self) -> float:
        return self.posterior.forward() if self.lattice.count else 0.0

    def log_total(self) -> float:
        """The log of the sum over all paths; 0 for a blank line."""
        return self.total()

    def write(self, line: Line, writer: Writer, confidence: bool) -> int:
        self.decode(line)
        tags = cast("Span*", self.tag_memory.reserve(line.count * sizeof(Span)))
        names = self.restrictor.given.label_text.words
        for i in range(line.count):
            tags[i] = names[self.label(i)]
        return writer.sentence(line, tags, self.confidences() if confidence else cast("float*", 0))

    def tag_block(self, block: bytes, line: Line, writer: Writer, confidence: bool) -> bytes:
        line.feed(block)
        with nogil:
            while line.advance():
                self.write(line, writer, confidence)
        return writer.out.take()

    def score_block(self, block: bytes, line: Line, writer: Writer) -> bytes:
        line.feed(block)
        with nogil:
            while line.advance():
                self.decode(line)
                writer.score(line, self.total())
        return writer.out.take()

    def tag_batch(self, sentences: list[list[str]], writer: Writer, confidence: bool) -> bytes:
        for words in sentences:
            self.line.load(words)
            self.write(self.line, writer, confidence)
        return writer.out.take()

    def load(self, words: Iterable[str]) -> int:
        """Decodes a sentence of Python strings."""
        if isinstance(words, str):
            raise TypeError("a sentence is a list of words, not a string; split or segment it first")
        self.line.load(words)
        return self.decode(self.line)

    def tags(self, words: Iterable[str]) -> list[str]:
        self.load(words)
        return [self.labels[self.label(i)] for i in range(self.line.count)]

    def pairs(self, words: Iterable[str]) -> list[tuple[str, str]]:
        listed = words if isinstance(words, (list, str)) else list(words)
        self.load(listed)
        return [(listed[i], self.labels[self.label(i)]) for i in range(self.line.count)]

    def triples(self, words: Iterable[str]) -> list[tuple[str, str, float]]:
        pairs = self.pairs(words)
        found = self.confidences()
        return [(*pairs[i], found[i]) for i in range(self.line.count)]

    def transitions(self, tag: int) -> list[float]:
        return self.scorer.transitions(tag)

    def emissions(self, word: str) -> dict[str, float]:
        self.load([word])
        token = self.lattice.tokens + 1
        return {self.labels[token.candidates[k].label]: token.candidates[k].weight for k in range(token.count)}
