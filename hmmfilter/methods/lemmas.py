"""A word's lemma: the one that the corpus gave it, or else the edit that words with its tag and ending take."""

import unicodedata

from cython import cast, declare, gil, pointer
from cython.cimports.hmmfilter.base.cache import SharedCache
from cython.cimports.hmmfilter.base.memo import Memo
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.store.lemma_index import IS_LEMMA, ITS_EDITS, ITS_LEMMA, LemmaIndex, key_of
from cython.cimports.hmmfilter.text.strings import Strings, decoded, same_text, trimmed
from cython.cimports.libc.string import memchr

LONGEST_ENDING = 8  # characters
LOWERS = "lower"  # the value of a tag and letter case whose words have lemmas in lower case


def shared_length(one: str, other: str) -> int:
    """Of their common beginning."""
    length = 0
    while length < min(len(one), len(other)) and one[length] == other[length]:
        length += 1
    return length


def lowered(word: str) -> str:
    """With as many characters."""
    return word.replace("İ", "i").lower()


def case_key(word: str) -> str:
    return "<upper>" if word.isupper() else "<title>" if word[0].isupper() else "<mixed>"


def size_without(word: Span, characters: int) -> int:
    """Its bytes, less those of so many characters at its end."""
    size = word.size
    while size and characters:
        size -= 1
        characters -= word.text[size] & 0xC0 != 0x80  # each first byte
    return size


class Lemmatiser(Memo):
    """A word's variant is its fine tag. What that tag says comes before what the coarse one does."""

    def __init__(self, shared: SharedCache, index: LemmaIndex) -> None:
        Memo.__init__(self, shared)
        self.index, self.texts, self.memory = index, Strings(), Buffer()

    def work_out(self, word: Span, fine_tag: int, answer: pointer[Span]) -> int:
        self.tags = self.index.tags[fine_tag]
        answer[0] = self.known(word)
        if not answer.size:
            with gil:
                self.texts.load([self.unknown(decoded(word))])
            answer[0] = self.texts.whole
        return 0

    def known(self, word: Span) -> Span:
        fine, coarse = key_of(ITS_LEMMA, self.tags.fine, word), key_of(ITS_LEMMA, self.tags.coarse, word)
        self.index.places.expect(coarse)
        lemma = self.index.find(fine)
        return lemma if lemma.size else self.index.find(coarse)

    def unknown(self, word: str) -> str:
        self.texts.load([word, lowered(word), case_key(word)])
        own, lower, case = self.texts.items[0], self.texts.items[1], self.texts.items[2]
        if not same_text(own, lower) and decoded(self.index.find(key_of(ITS_EDITS, self.tags.coarse, case))) == LOWERS:
            own, lemma = lower, self.known(lower)
            if lemma.size:
                return decoded(lemma)
        # A new case or ending may bring a letter and an accent together that Unicode has one character for.
        return unicodedata.normalize("NFC", self.guess(own, lower))

    def guess(self, word: Span, lower: Span) -> str:
        """The first edit, from the longest ending on, that gives a known lemma; failing that, the very first."""
        keys, count, first = declare("unsigned long long[18]"), 0, ""  # two for each length of ending
        for length in range(LONGEST_ENDING, -1, -1):
            start = size_without(lower, length)
            if length == 0 or size_without(lower, length - 1):  # or else the word is shorter
                ending = Span(lower.text + start, lower.size - start)
                keys[count] = key_of(ITS_EDITS, self.tags.fine, ending)
                keys[count + 1] = key_of(ITS_EDITS, self.tags.coarse, ending)
                count += 2
        for i in range(count):
            self.index.places.expect(keys[i])
        for i in range(count):
            edits = self.index.find(keys[i])
            at, end = edits.text, edits.text + edits.size
            while at < end:
                stop = cast("const u8*", memchr(at, ord(" "), end - at)) or end
                lemma, at = self.edited(word, Span(at, stop - at)), stop + 1
                if self.index.find(key_of(IS_LEMMA, self.tags.coarse, lemma)).size:
                    return decoded(lemma)
                first = first or decoded(lemma)
        return first or decoded(word)

    def edited(self, word: Span, edit: Span) -> Span:
        """An edit is how many characters to take off the end, a colon, and what to put there."""
        count = digits = 0
        while digits < min(edit.size, 3) and ord("0") <= edit.text[digits] <= ord("9"):
            count, digits = 10 * count + edit.text[digits] - ord("0"), digits + 1
        if not 0 < digits < edit.size or edit.text[digits] != ord(":"):
            return trimmed(word)
        self.memory.size = 0
        self.memory.append(word.text, size_without(word, count))
        self.memory.append(edit.text + digits + 1, edit.size - digits - 1)
        return trimmed(Span(cast("const u8*", self.memory.data), self.memory.size))
