"""Segmentation as tagging: label each unit B, M, E or S, and cut before each B and S."""

from cython import address, cast, nogil, p_ushort, pointer
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Match, Span
from cython.cimports.hmmfilter.decode.decoder import Decoder
from cython.cimports.hmmfilter.formats.line import Line, encoded
from cython.cimports.hmmfilter.formats.units import split_units, stands_alone
from cython.cimports.hmmfilter.formats.writer import Writer
from cython.cimports.hmmfilter.model.dictionary import Dictionary


class Splitter:
    """For one thread. `labels` has the numbers of B, M, E and S; one that the model lacks is past its tags."""

    labels: p_ushort

    def __init__(self, tags: tuple[str, ...], terms: Dictionary) -> None:
        self.terms, self.match_memory = terms, Buffer()
        self.line, self.units, self.words, self.writer = Line(), Line(), Line(), Writer("words")
        for i in range(4):
            self.labels[i] = tags.index("BMES"[i]) if "BMES"[i] in tags else len(tags)

    def split_line(self, decoder: Decoder) -> int:
        """White space always ends a word."""
        self.words.count = 0
        for i in range(self.line.count):
            self.split(decoder, self.line.words[i])
        return 0

    def split(self, decoder: Decoder, text: Span) -> int:
        split_units(text, self.units)
        decoder.scorer.read(self.units)
        matches = cast("Match*", 0)
        if self.terms.index.count:
            matches = self.terms.match(self.units, self.match_memory)
            self.keep_terms(decoder, matches)
        decoder.search(self.units)
        tokens, states = decoder.lattice.tokens + 1, decoder.lattice.states
        i = 0
        while i < self.units.count:
            end = i + (matches[i].starting if matches else 0)
            if end == i:
                end += 1
                while end < self.units.count and not (matches and matches[end].starting):
                    label = states[tokens[end].first + tokens[end].best].tag
                    if (label == self.labels[0]) | (label == self.labels[3]):
                        break
                    if stands_alone(self.units.words[end - 1]) or stands_alone(self.units.words[end]):
                        break
                    end += 1
            self.words.add(self.units.words[i].text, self.units.words[end - 1].text + self.units.words[end - 1].size)
            i = end
        return 0

    def keep_terms(self, decoder: Decoder, matches: pointer[Match]) -> int:
        """Fixes the labels of the leftmost longest terms, so that the words around them are cut to suit."""
        i = 0
        while i < self.units.count:
            length = matches[i].starting
            for j in range(length):
                label = self.labels[3 if length == 1 else 0 if j == 0 else 2 if j == length - 1 else 1]
                if label < decoder.scorer.tags:
                    decoder.restrictor.restrict(decoder.scorer.tokens + i + j + 1, address(label), 1, 1.0)
            i += max(length, 1)
        return 0

    def split_block(self, decoder: Decoder, block: bytes) -> bytes:
        self.line.feed(block)
        with nogil:
            while self.line.advance():
                self.split_line(decoder)
                self.writer.sentence(self.words, self.words.words, cast("float*", 0))
        return self.writer.out.take()

    def split_text(self, decoder: Decoder, text: str) -> list[str]:
        self.line.feed(encoded(text))
        words = []
        while self.line.advance():
            self.split_line(decoder)
            words += self.words.strings()
        return words
