"""The step that fills CoNLL-U's columns, given each word's tag."""

from array import array

from cython import cast, p_int, p_uint, sizeof
from cython.cimports.hmmfilter.base.memo import Memo
from cython.cimports.hmmfilter.base.memory import Buffer, items
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.pipeline.detailing import LONGEST_LEMMATISED
from cython.cimports.hmmfilter.search.decoder import Decoder
from cython.cimports.hmmfilter.text.sentence import COLUMNS, LEMMA, XPOS, Sentence, Step
from cython.cimports.hmmfilter.text.strings import Strings
from cython.cimports.libc.string import memset

from hmmfilter.formats.columns import UNIVERSAL_TAGS
from hmmfilter.text.sentence import COLUMN_NAMES


class Cells:
    """What each fine tag puts in the named columns, of which the first is the tag's own. All threads share it.

    A label that the model lacks takes the tag's place, unless that is UPOS and the label is not universal: then XPOS.
    """

    columns: p_int

    def __init__(
        self, names: list[str], fine_tags: tuple[str, ...], groups: list[int], labels: tuple[str, ...]
    ) -> None:
        self.width, self.tags, self.groups = len(names), len(groups), array("I", groups)
        for i in range(self.width):
            self.columns[i] = COLUMN_NAMES.index(names[i])
        self.of_tags = Strings([cell for tag in fine_tags for cell in (tag.split("\t") if self.width > 1 else [tag])])
        cells: list[str] = []  # two for each label that the model lacks: for the tag's own column, and for XPOS
        for label in labels[self.tags :]:
            cells += ("", label) if names[0] == "upos" and label not in UNIVERSAL_TAGS else (label, "")
        self.of_labels = Strings(cells)


class Detailing(Step):
    """Without a decoder of fine tags, the tagger's own are the fine ones."""

    def __init__(self, cells: Cells, decoder: Decoder | None, lemmas: Memo | None) -> None:
        self.cells, self.decoder, self.lemmas = cells, decoder, lemmas
        self.groups = cast("u32*", items(self.cells.groups))
        self.cell_memory, self.fine_memory = Buffer(), Buffer()

    def apply(self, sentence: Sentence) -> int:
        count, fine, width = sentence.count, self.choose(sentence), self.cells.width
        made = cast("Span*", self.cell_memory.reserve(COLUMNS * count * sizeof(Span)))
        if self.cells.of_labels.count:
            sentence.columns[XPOS] = cast("Span*", memset(made + XPOS * count, 0, count * sizeof(Span)))
        for c in range(width):
            sentence.columns[self.cells.columns[c]] = column = made + self.cells.columns[c] * count
            for i in range(count):
                column[i] = self.cells.of_tags.items[fine[i] * width + c]
        for i in range(count):
            if sentence.labels[i] >= self.cells.tags:
                own = self.cells.of_labels.items + 2 * (sentence.labels[i] - self.cells.tags)
                if own.size:
                    sentence.columns[self.cells.columns[0]][i] = own[0]
                else:
                    sentence.columns[XPOS][i] = own[1]
        if self.lemmas is not None:
            self.lemmas.cache.renew()
            sentence.columns[LEMMA] = column = made + LEMMA * count
            found = cast("Span**", self.lemmas.cache.find_all(sentence.words, fine, count))  # the waits overlap
            for i in range(count):
                column[i] = word = sentence.words[i]
                if 0 < word.size <= LONGEST_LEMMATISED:
                    column[i] = (found[i] or self.lemmas.get(word, fine[i]))[0]
        return 0

    def choose(self, sentence: Sentence) -> p_uint:
        """Each word's fine tag, from among those that go with its tag."""
        fine, first = cast("u32*", self.fine_memory.reserve(4 * sentence.count)), 0
        for i in range(sentence.count):
            fine[i] = sentence.tags[i] if self.decoder is None else self.groups[sentence.tags[i]]
        while self.decoder is not None and first < sentence.count:
            end = sentence.sentence_end(first)
            self.decoder.read(sentence.words + first, end - first, fine + first)
            self.decoder.search()
            for i in range(first, end):
                fine[i] = self.decoder.lattice.winner(i - first + 1).tag
            first = end
        return fine
