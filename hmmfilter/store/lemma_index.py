"""A model's tables of lemmas and edits, indexed. hmmfilter-model(5) describes their rows."""

from cython import cast, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import Map, hash_text, mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.store.lemma_index import IS_LEMMA, ITS_EDITS, ITS_LEMMA, TagKeys
from cython.cimports.hmmfilter.text.strings import Strings, count_byte

from hmmfilter.store.model import ColumnsPart


def key_of(question: int, tag: int, text: Span) -> int:
    return mix(tag + question, hash_text(text))


class LemmaIndex:
    """A word has a fine tag, which is a number, and the coarse tag that `coarse_tags` has under that number.

    `tags` has the hashes of both. `places` maps a key to its answer: where that starts in `rows` << 32 | its size.
    """

    tags: pointer[TagKeys]

    def __init__(self, part: ColumnsPart, coarse_tags: list[str]) -> None:
        self.rows, self.tag_memory, names = Strings(), Buffer(), Strings()
        self.tags = cast("TagKeys*", self.tag_memory.zeros(len(coarse_tags) * sizeof(TagKeys)))
        for fine in range(len(coarse_tags)):
            names.load([str(fine), f"={coarse_tags[fine]}"])
            self.tags[fine] = TagKeys(hash_text(names.items[0]), hash_text(names.items[1]))
        self.rows.load_rows(part.lemmas + part.edits)
        lemmas = count_byte(part.lemmas, ord("\n"))
        self.places = Map(self.rows.count + lemmas // 2)
        for i in range(self.rows.count):
            self.enter(self.rows.items[i], ITS_LEMMA if i < lemmas else ITS_EDITS)

    def enter(self, row: Span, question: int) -> int:
        """A row is a tag, a word or an ending, and its lemma or edits, with tabs between."""
        first, last = 0, row.size - 1
        while first < row.size and row.text[first] != ord("\t"):
            first += 1
        while last > first and row.text[last] != ord("\t"):
            last -= 1
        if last <= first:
            return 0
        tag, answer = hash_text(Span(row.text, first)), Span(row.text + last + 1, row.size - last - 1)
        place = cast("u64", answer.text - cast("const u8*", self.rows.text_memory.data)) << 32 | answer.size
        self.places.insert(key_of(question, tag, Span(row.text + first + 1, last - first - 1))).value = place
        if question == ITS_LEMMA:
            self.places.insert(key_of(IS_LEMMA, tag, answer)).value = place
        return 0

    def find(self, key: int) -> Span:
        """Empty if there is no answer."""
        place = self.places.find(key).value
        return Span(cast("const u8*", self.rows.text_memory.data) + (place >> 32), cast("u32", place))
