"""The CRF's features. Most look at one word, REACH or fewer places away, and can be summed once for each word.

Saved weights depend on every hash made here.
"""

from cython import cast, p_float, p_ulonglong, pointer
from cython.cimports.hmmfilter.base.hashing import MULTIPLIER, mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import (
    AMBIGUITY,
    CHINESE,
    IDENTITY,
    MAX_FEATURES,
    NUMBER,
    OUTLINE,
    REACH,
    TRAITS,
    USUAL,
    Match,
    Profile,
    Span,
)
from cython.cimports.hmmfilter.model.features import Features
from cython.cimports.hmmfilter.model.vocabulary import Vocabulary
from cython.cimports.libc.string import memset

from hmmfilter.model.settings import Settings

# Kinds of feature, past those of features.py. Each offset has 8: the traits, and then the last three here.
TRUST, SHARE, OWN, EXACT, ENDING, INITIAL = 30, 31, 40, 4, 5, 6
SPELLED = 200  # a word seen more often speaks for itself
# The features of two words: (offset, trait, offset, trait).
PAIRS = {
    "tag": [
        (-1, IDENTITY, 0, IDENTITY),
        (0, IDENTITY, 1, IDENTITY),
        (-1, AMBIGUITY, 0, AMBIGUITY),
        (0, AMBIGUITY, 1, AMBIGUITY),
        (-1, USUAL, 0, IDENTITY),
        (0, IDENTITY, 1, USUAL),
        (-1, USUAL, 1, USUAL),
        (1, USUAL, 2, USUAL),
        (-2, USUAL, -1, USUAL),
        (-1, OUTLINE, 0, OUTLINE),
        (0, OUTLINE, 1, OUTLINE),
    ],
    "segment": [
        (-1, IDENTITY, 0, IDENTITY),
        (0, IDENTITY, 1, IDENTITY),
    ],
}


def transition_key(tag: int) -> int:
    """The feature whose weights are the transitions from a tag."""
    return mix(99, tag)


def joined(a: int, b: int) -> int:
    """The key of two traits, cheaply, since one at least is a hash already.

    Callers add a small number, so that all weights for the same two traits lie side by side in memory.
    """
    return (a * MULTIPLIER + b) * MULTIPLIER >> 32


class Window:
    """After `read` and `extract`, `features.keys` hold what a word tells a word at some offset from it."""

    counts: p_float
    profile: Profile
    pairs: list[tuple[int, int, int, int]]

    def __init__(self, vocabulary: Vocabulary, task: str, settings: Settings) -> None:
        self.vocabulary, self.features, self.memory = vocabulary, Features(vocabulary, 1), Buffer()
        self.counts = cast("float*", self.memory.zeros(4 * (self.vocabulary.table.tags + 1)))
        self.settled_count = settings.settled
        self.segmenting, self.pair_count = task == "segment", len(PAIRS[task])
        self.size = self.pair_count + 2 * self.segmenting
        for i in range(self.pair_count):
            self.pairs[i] = PAIRS[task][i]

    def read(self, text: Span) -> int:
        """The empty word stands for what lies beyond the sentence."""
        self.word = self.vocabulary.find(text, self.features.spelling, True)
        shape, size = self.features.spelling.shape, self.features.spelling.size
        number = self.features.spelling.word_class == NUMBER and size > 1
        self.profile.traits[IDENTITY] = shape + min(size, 5) if number else self.features.spelling.folded
        if self.word < 0 and not self.segmenting and self.vocabulary.find_folded(self.features.spelling.folded) < 0:
            self.profile.traits[IDENTITY] = shape + min(size, 5)
        self.profile.traits[OUTLINE] = shape + (min(size, 3) if self.features.spelling.word_class == CHINESE else 0)
        self.profile.traits[AMBIGUITY] = self.ambiguity() if self.word >= 0 else shape
        self.profile.traits[USUAL] = mix(2, self.vocabulary.words[self.word].usual) if self.word >= 0 else shape
        self.profile.settled = -1
        if self.word >= 0 and self.vocabulary.table.word_count[self.word] >= self.settled_count:
            usual = self.vocabulary.words[self.word].usual
            if self.counts[usual] >= 0.998 * self.vocabulary.table.word_count[self.word]:
                self.profile.settled = usual
        return 0

    def ambiguity(self) -> int:
        """The word's usual tag, with the others that it often has. Leaves its counts in `counts`."""
        memset(self.counts, 0, 4 * self.vocabulary.table.tags)
        self.vocabulary.table.add_tags(self.word, self.counts)
        tags = mix(1, self.vocabulary.words[self.word].usual)
        for tag in range(self.vocabulary.table.tags):
            if self.counts[tag] >= 0.05 * self.vocabulary.table.word_count[self.word]:
                tags = mix(tags, tag)
        return tags

    def extract(self, offset: int) -> None:
        """`offset` is this word's place relative to the word being tagged."""
        kind, size = OWN + 8 * offset, self.features.spelling.size
        self.features.count = 0
        if offset == 0:
            if self.word < 0 or self.vocabulary.table.word_count[self.word] <= SPELLED:
                self.features.extract()
            self.features.add(kind + EXACT, 0, 0, -1, self.features.spelling.twin if self.word >= 0 else 0)
            self.add_own_tags()
        for trait in range(TRAITS):
            self.features.add(kind + trait, 0, 0, -1, self.profile.traits[trait])
        if abs(offset) == 1 and not self.segmenting:
            for length in range(1, min(size, 3) + 1):
                self.features.add_part(kind + ENDING, size - length, size, -1, 0)
            self.features.add_part(kind + INITIAL, 0, min(size, 1), -1, 0)

    def add_own_tags(self) -> None:
        """Each tag that the word was seen with, by its share, and how far that share can be trusted."""
        seen = self.vocabulary.table.word_count[self.word] if self.word >= 0 else 0.0
        trust = 0 if seen == 0 else 1 if seen < 2 else 2 if seen < 5 else 3 if seen < 20 else 4
        self.features.add(TRUST, 0, 0, -1, trust)
        for tag in range(self.vocabulary.table.tags if seen else 0):
            share = self.counts[tag] / seen
            if share and self.features.count < MAX_FEATURES - 8:
                level = 0 if share < 0.03 else 1 if share < 0.15 else 2 if share < 0.5 else 3 if share < 0.9 else 4
                self.features.add(SHARE, 0, 0, tag, 8 * trust + level)

    def pair_keys(self, profiles: pointer[pointer[Profile]], match: pointer[Match], keys: p_ulonglong) -> None:
        """The `size` features that look at two words, or at the dictionary's words around one."""
        count = self.pair_count
        for i in range(count):
            pair = self.pairs[i]
            keys[i] = joined(profiles[pair[0]].traits[pair[1]], profiles[pair[2]].traits[pair[3]]) + i
        if not self.segmenting:
            return
        lengths = min(match.starting, 6) << 6 | min(match.ending, 6) << 3 | min(match.covering, 6)
        repeats = 1  # which neighbours are the same unit
        for i in range(-REACH, REACH + 1):
            repeats = 2 * repeats + (1 if profiles[i].traits[IDENTITY] == profiles[0].traits[IDENTITY] else 0)
        keys[count] = joined(lengths + (repeats << 10), profiles[0].traits[OUTLINE])
        keys[count + 1] = joined(lengths + 512, profiles[0].traits[IDENTITY])
