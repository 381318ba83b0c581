"""Finds known words: as written, by a twin, or by their folded form."""

from collections.abc import Iterable

from cython import cast, declare, p_double, p_float, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import Map
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span, prefetch
from cython.cimports.hmmfilter.store.counts import Counts
from cython.cimports.hmmfilter.store.vocabulary import MOST_SPEAKERS, KnownWord, Speakers
from cython.cimports.hmmfilter.text.spelling import CLASSES, Folder, Spelling
from cython.cimports.hmmfilter.text.strings import Strings, decoded
from cython.cimports.libc.string import memcmp

from hmmfilter.base.errors import ModelError
from hmmfilter.store.model import TaggerPart


class Vocabulary:
    """`index` maps a folded form to its commonest spelling: that word's usual tag << 32 | its number, each plus one.

    Each class of word has a row of `class_tags`, with its occurrences under each tag; a row of `class_types`, with how
    many of its words usually have each tag; and a `class_share` of the rare words.
    """

    class_share: p_double

    def __init__(self, part: TaggerPart, folder: Folder) -> None:
        self.tags, self.folder, self.pool_up_to = part.tags, folder, part.settings.pool_up_to
        self.counts, self.spellings = Counts(part.counts, len(part.tags)), Strings()
        self.spellings.load_rows(part.counts.words)
        size, width = self.counts.words, self.counts.tags + 1
        if self.spellings.count != size:
            raise ModelError("its words do not fit its counts")
        self.index, self.memory, self.class_memory = Map(size), Buffer(), Buffer()
        self.words = cast("KnownWord*", self.memory.zeros(size * sizeof(KnownWord)))
        self.class_tags = cast("float*", self.class_memory.zeros(8 * CLASSES * width))
        self.class_types = self.class_tags + CLASSES * width
        spelling, rare = Spelling(folder), cast("double", part.settings.rare)
        rare_words = 0.0
        for word in range(size):
            spelling.read(self.spellings.items[word], False)
            self.rank_tags(word)
            self.enter(word, spelling)
            self.counts.add_tags(word, self.class_tags + spelling.word_class * width)
            once = min(self.counts.word_count[word], 1.0)
            self.class_types[spelling.word_class * width + self.words[word].usual] += once
            if self.counts.word_count[word] <= rare:
                self.class_share[spelling.word_class] += once
                rare_words += once
        for i in range(CLASSES):
            self.class_share[i] /= max(rare_words, 1.0)

    def rank_tags(self, word: int) -> int:
        """Finds the word's commonest tag and its second."""
        best = second = count = 0.0
        known, end = self.words + word, self.counts.start[word + 1]
        known.usual = known.second = -1
        for i in range(self.counts.start[word], end):
            tag = self.counts.tag[i]
            count += self.counts.all.count[i]
            if i + 1 == end or self.counts.tag[i + 1] != tag:
                if count > best:
                    second, known.second = best, known.usual
                    best, known.usual = count, tag
                elif count > second:
                    second, known.second = count, tag
                count = 0.0
            if tag == self.counts.tags:
                raise ModelError("a word is tagged as the sentence boundary")
        if known.usual < 0:
            raise ModelError("a word has no counts")
        return 0

    def enter(self, word: int, spelling: Spelling) -> int:
        self.words[word].twin = spelling.twin
        slot = self.index.insert(spelling.folded)
        first = cast("int", slot.value & cast("u32", -1)) - 1
        if self.outranks(word, first):
            self.words[word].other_spelling, slot.value = (
                first,
                cast("u64", self.words[word].usual + 1) << 32 | word + 1,
            )
        else:
            self.words[word].other_spelling = self.words[first].other_spelling
            self.words[first].other_spelling = word
        return 0

    def outranks(self, word: int, other: int) -> bool:
        return other < 0 or self.counts.word_count[word] > self.counts.word_count[other]

    def find_folded(self, folded: int) -> int:
        """The commonest spelling, or -1. `other_spelling` leads on to the rest."""
        return cast("int", self.index.find(folded).value & cast("u32", -1)) - 1

    def usual_tag(self, folded: int) -> int:
        """Of the commonest spelling, or -1."""
        return cast("int", self.index.find(folded).value >> 32) - 1

    def find_exact(self, text: Span, spelling: Spelling) -> int:
        """The number of the word that `spelling` has read, or -1."""
        word = self.find_folded(spelling.folded)
        while word >= 0:
            prefetch(self.counts.word_count + word)  # the caller will want these, so the waits overlap
            prefetch(self.counts.start + word)
            prefetch(self.words + word)
            known = self.spellings.items[word]
            if known.size == text.size and memcmp(known.text, text.text, text.size) == 0:
                break
            word = self.words[word].other_spelling
        return word

    def speakers(self, text: Span, spelling: Spelling, caseless: bool) -> Speakers:
        """For the word that `spelling` has read: itself if it is common, else its twins too, or all its spellings."""
        found, exact = declare(Speakers), -1 if caseless else self.find_exact(text, spelling)
        found.word, found.count, found.seen = exact, 0, 0
        if exact >= 0:
            found.words[0], found.count, found.seen = exact, 1, self.counts.word_count[exact]
            if found.seen > self.pool_up_to:
                return found
        word = self.find_folded(spelling.folded)
        while word >= 0 and found.count < MOST_SPEAKERS:
            if word != exact and (caseless or self.words[word].twin == spelling.twin):
                if exact < 0 and self.outranks(word, found.word):
                    found.word = word
                found.words[found.count] = word
                found.count, found.seen = found.count + 1, found.seen + self.counts.word_count[word]
            word = self.words[word].other_spelling
        if found.count and not caseless and self.counts.word_count[found.word] > self.pool_up_to:
            found.words[0], found.count, found.seen = found.word, 1, self.counts.word_count[found.word]
        return found

    def add_tags(self, speakers: pointer[Speakers], row: p_float) -> None:
        for i in range(speakers.count):
            self.counts.add_tags(speakers.words[i], row)

    def known(self, words: Iterable[str], twins: bool) -> set[str]:
        """Those that the corpus has, or with `twins` has a twin of."""
        one, spelling, found = Strings(), Spelling(self.folder), set()
        for word in words:
            one.load((word,))
            spelling.read(one.whole, False)
            if self.speakers(one.whole, spelling, False).count if twins else self.find_exact(one.whole, spelling) >= 0:
                found.add(word)
        return found

    def word(self, number: int) -> tuple[str, float]:
        """Its text and count."""
        return decoded(self.spellings.items[cast("int", number)]), self.counts.word_count[cast("int", number)]

    def word_counts(self) -> dict[str, float]:
        return dict(map(self.word, range(self.counts.words)))
