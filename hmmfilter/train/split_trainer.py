"""Learns the weights of the search for words, so that the right way to cut a passage beats every other by a margin.

Each step finds the best way with a bonus for every mistake. If that is not the right one, the features of the right
way go up and those of the wrong one down. The search reads whole numbers, which the learner's weights are rounded to.
"""

from cython import address, cast, declare, p_uchar, p_uint, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.features.gaps import (
    FAMILIES,
    FINE_FEATURES,
    LENGTHS_KEY,
    WHOLE_FEATURES,
    WITH_NEXT,
    all_features,
    word_key,
)
from cython.cimports.hmmfilter.methods.unit_scores import Sums, add_grams
from cython.cimports.hmmfilter.methods.word_search import KNOWN_BIT, LENGTHS, WordSearch
from cython.cimports.hmmfilter.store.grams import (
    AFTER,
    BEFORE,
    FIRST,
    FLAGS,
    IS_WORD,
    LANES,
    LAST,
    NEXT,
    SINGLE,
    WORD,
    WORD_STEP,
    Gram,
)
from cython.cimports.hmmfilter.train.known_words import FOLDS, KnownWords
from cython.cimports.hmmfilter.train.learner import DIE_SIDES, Learner
from cython.cimports.hmmfilter.train.split_trainer import BINDING, LARGEST, Way
from cython.cimports.libc.math import rintf
from cython.cimports.libc.string import memcmp, memset

from hmmfilter.train.settings import Learning


def rounded(weight: float) -> int:
    return cast("i8", rintf(max(min(weight, LARGEST), -LARGEST)))


class SplitTrainer:
    """The learner has a weight for each lane of each slot of `grams`. A passage is (text, starts, fold).

    In `keys` and `hits`, feature f of the passage's unit i is at f * count + i.
    """

    nothing: Gram
    sums: pointer[Sums]
    hits: pointer[pointer[Gram]]
    keys: p_uint

    def __init__(self, known: KnownWords, passages: list[tuple[bytes, list[int], int]], learning: Learning) -> None:
        self.known, self.margin, self.way_memory = known, learning.split_margin, Buffer()
        self.grams, self.units = self.known.grams, self.known.units
        self.search, self.sum_memory, self.feature_memory = WordSearch(self.grams, self.units), Buffer(), Buffer()
        self.features = WHOLE_FEATURES if self.units.whole else FINE_FEATURES
        self.learner = Learner(1, learning.split_rate, learning.split_dropout)
        for text, _, fold in passages:
            self.observe(text, fold)
        self.observe_words()
        self.find_folds(passages)
        self.own_dropout = int(DIE_SIDES * learning.split_own_dropout)
        self.learner.lay_out_cells(self.grams.size * LANES, learning.adagrad_start)
        self.learner.plan(len(passages) * learning.split_passes, learning.burn_in)

    def look_up(self, text: bytes) -> int:
        """Finds the passage's units, their features, and its known words."""
        self.units.load_bytes(text)
        count, size = self.units.count, self.features * self.units.count
        self.sums = cast("Sums*", self.sum_memory.reserve(count * (sizeof(Sums) + LANES)))
        self.hits = cast("Gram**", self.feature_memory.reserve(size * (sizeof(p_void) + 4)))
        self.keys = cast("u32*", self.hits + size)
        all_features(self.units.items, count, self.units.whole, self.keys)
        self.grams.find_all(self.keys, size, self.hits)
        return self.search.find_known(self.hits + WITH_NEXT * count)

    def observe(self, text: bytes, fold: int) -> int:
        """Makes a slot for each feature of the passage, and counts the known words that its text holds."""
        self.look_up(text)
        for i in range(self.search.matcher.count):
            word = self.known.find(self.search.matcher.matches[i].gram.key)
            if word and self.known.sightings(word):
                self.known.sightings(word).as_text[fold] += 1
                self.known.sightings(word).as_text[FOLDS] += 1
        for i in range(self.features * self.units.count):
            self.grams.insert(self.keys[i])
        return 0

    def find_folds(self, passages: list[tuple[bytes, list[int], int]]) -> None:
        """Gives each slot a bit for every fold that has its feature."""
        self.fold_memory = Buffer()
        self.folds = cast("u16*", self.fold_memory.zeros(2 * self.grams.size))
        for text, _, fold in passages:
            self.look_up(text)
            bit = cast("int", 1 << fold)
            for i in range(self.features * self.units.count):
                self.folds[self.grams.number(self.hits[i])] |= bit

    def observe_words(self) -> int:
        keys = declare("unsigned int[8]")
        self.grams.insert(LENGTHS_KEY)
        for number in range(self.known.numbers.count):
            word = cast("KnownWord*", self.known.word_memory.data) + number
            for fold in range(0 if word.sightings >= 0 else FOLDS, FOLDS + 1):
                for i in range(self.known.features(word, fold, keys)):
                    self.grams.insert(keys[i])
        return 0

    def step(self, text: bytes, starts: list[int], fold: int) -> int:
        self.look_up(text)
        self.fold, count = fold, self.units.count
        self.learner.tick()
        self.add_up()
        self.weigh_words()
        self.search.weigh(self.sums)
        ends = cast("int*", self.way_memory.zeros(11 * (count + 1)))
        gold = cast("u8*", ends + 2 * (count + 1))
        found, right = Way(gold + count + 1, ends), Way(gold + 2 * (count + 1), ends + count + 1)
        for start in starts:
            gold[cast("int", start)] = True
        self.find_way(gold, -self.margin, found)
        if memcmp(gold, found.cuts, count) == 0:
            return 0
        self.find_way(gold, BINDING, right)
        for gap in range(count):
            slope = found.cuts[gap] - right.cuts[gap]
            if slope:
                self.nudge_unit(gap, BEFORE, slope)
                self.nudge_unit(gap - 1, AFTER, slope)
                self.nudge_unit(gap - 2, NEXT, slope)
            if abs(found.ends[gap]) != abs(right.ends[gap]):
                self.nudge_word(gap, found.ends[gap], 1)
                self.nudge_word(gap, right.ends[gap], -1)
        return 0

    def add_up(self) -> None:
        """Each unit's features, less some that are dropped at random."""
        count, dice = self.units.count, 0
        memset(self.sums, 0, count * sizeof(Sums))
        for i in range(count):
            self.sums[i].lanes[FLAGS] = self.hits[FAMILIES * count + i].lanes[FLAGS]
        for feature in range(self.features):
            for i in range(count):
                hit = feature * count + i
                dice = dice // DIE_SIDES if hit % 8 else self.learner.draw()
                only_here = self.folds[self.grams.number(self.hits[hit])] == 1 << self.fold
                if dice % DIE_SIDES < (self.own_dropout if only_here else self.learner.dropout):
                    self.hits[hit] = address(self.nothing)
            add_grams(self.sums, self.hits + feature * count, count, cast("u64*", self.sums + count))

    def weigh_words(self) -> None:
        """Adds each match's features to its score, and removes those that this fold does not know."""
        matcher, kept, keys = self.search.matcher, 0, declare("unsigned int[8]")
        for i in range(matcher.count):
            match = matcher.matches[i]
            features = self.known.features(self.known.find(match.gram.key), self.fold, keys)
            for k in range(features):
                match.score += WORD_STEP * self.grams.find(keys[k]).lanes[WORD]
            if features:
                matcher.matches[kept] = match
                kept += 1
        matcher.count = kept

    def find_way(self, gold: p_uchar, bonus: int, way: Way) -> int:
        """The best, with the bonus for each gap at which it agrees with the gold."""
        places = self.search.places
        for gap in range(self.units.count):
            places[gap].cut += bonus if gold[gap] else -bonus
        self.search.search()
        for gap in range(self.units.count):
            places[gap].cut -= bonus if gold[gap] else -bonus
        for word in range(self.search.words):
            start, end = self.search.cuts[word], self.search.cuts[word + 1]
            way.cuts[start], way.ends[start] = True, -end if places[end].best & KNOWN_BIT else end
        return 0

    def nudge(self, gram: pointer[Gram], lane: int, slope: float) -> None:
        if gram.key:
            cell = self.grams.number(gram) * LANES + lane
            self.learner.descend(cell, slope)
            gram.lanes[lane] = rounded(self.learner.cells[cell] / (WORD_STEP if lane == WORD else 1))

    def nudge_unit(self, unit: int, lane: int, slope: float) -> None:
        if unit >= 0:
            for feature in range(self.features):
                self.nudge(self.hits[feature * self.units.count + unit], lane, slope)

    def nudge_word(self, start: int, end: int, slope: float) -> None:
        """`end` is as a Way has it."""
        keys = declare("unsigned int[8]")
        if end < 0:
            key = word_key(self.units.items + start, -end - start, False)
            self.nudge(self.grams.find(key), WORD, slope)
            for k in range(self.known.features(self.known.find(key), self.fold, keys)):
                self.nudge(self.grams.find(keys[k]), WORD, slope)
        elif end == start + 1:
            self.nudge_unit(start, SINGLE, slope)
        elif end:
            self.nudge_unit(start, FIRST, slope)
            self.nudge_unit(end - 1, LAST, slope)
            self.nudge(self.grams.find(LENGTHS_KEY), min(end - start - 2, LENGTHS - 1), slope)

    def finish(self, prune: float) -> None:
        """Leaves each weight's average in `grams`, and in each known word's the sum of its features'."""
        keys, least = declare("unsigned int[8]"), cast("float", prune)
        kept = 1 - self.learner.dropout / cast("double", DIE_SIDES)  # no feature will be dropped from now on
        for slot in range(self.grams.size):
            gram = cast("Gram*", self.grams.items + slot)
            for lane in range(WORD):
                weight = self.learner.average(slot * LANES + lane) * (1 if gram.key == LENGTHS_KEY else kept)
                gram.lanes[lane] = rounded(weight) if abs(weight) >= least else 0
            weight = self.learner.average(slot * LANES + WORD)
            if gram.lanes[FLAGS] & IS_WORD:
                for k in range(self.known.features(self.known.find(gram.key), FOLDS, keys)):
                    weight += self.learner.average(self.grams.number(self.grams.find(keys[k])) * LANES + WORD)
            gram.lanes[WORD] = rounded(weight / WORD_STEP) if gram.lanes[FLAGS] & IS_WORD else 0
