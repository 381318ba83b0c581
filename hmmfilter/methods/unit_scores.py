"""Adds up the weights of each unit's features.

A unit's pair with the next is looked up each time, as are the fine features. The others recur so often that their
weights are kept at hand: in the unit's Look if they depend on one unit, and else under a hash of its Surroundings.
"""

from cython import cast, declare, p_uint, p_ulonglong, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import MULTIPLIER
from cython.cimports.hmmfilter.base.keytable import home
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import prefetch
from cython.cimports.hmmfilter.features.gaps import (
    FINE_FEATURES,
    ITSELF,
    WHOLE_FEATURES,
    families_key,
    fine_features,
    lone_key,
    pair_features,
    shapes_key,
)
from cython.cimports.hmmfilter.methods.unit_scores import REMEMBERED_BITS, Sums, Surroundings
from cython.cimports.hmmfilter.store.grams import FLAGS, LANES, Gram, Grams
from cython.cimports.hmmfilter.text.units import Unit, Units
from cython.cimports.libc.string import memcpy


def sketch(unit: pointer[Unit]) -> int:
    """All that FAMILIES and SHAPES ask of a unit: its shape, family and space, and if it repeats one just before it."""
    look = unit.look
    repeats = (look.key == (unit - 1).look.key) + 2 * (look.key == (unit - 2).look.key)
    return (cast("u64", look.family) << 32 | look.shape) + 4 * unit.space + repeats


def surroundings_key(before: int, own: int, after: int, beyond: int) -> int:
    """From the shape of the unit before, and three sketches."""
    return (((before * MULTIPLIER + own) * MULTIPLIER + after) * MULTIPLIER + beyond) * MULTIPLIER


def add_grams(sums: pointer[Sums], grams: pointer[pointer[Gram]], count: int, spare: p_ulonglong) -> None:
    """One to each sum, but for their FLAGS. They are first laid side by side, for one loop of vector instructions."""
    for i in range(count):
        memcpy(spare + i, grams[i].lanes, LANES)
        cast("i8*", spare + i)[FLAGS] = 0
    totals, weights = cast("i16*", sums), cast("i8*", spare)
    for lane in range(count * LANES):
        totals[lane] += weights[lane]


class UnitScores:
    """After `add_up`, each of the units that were last scanned has its `sums`, and in `pairs` its WITH_NEXT."""

    remembered: pointer[Surroundings]
    sums: pointer[Sums]
    pairs: pointer[pointer[Gram]]

    def __init__(self, grams: Grams, units: Units) -> None:
        self.grams, self.units = grams, units
        self.sum_memory, self.feature_memory, self.remembered_memory = Buffer(), Buffer(), Buffer()
        self.remembered = cast("Surroundings*", self.remembered_memory.zeros(sizeof(Surroundings) << REMEMBERED_BITS))

    def add_up(self) -> int:
        units, count = self.units.items, self.units.count
        features = 1 if self.units.whole else 1 + FINE_FEATURES - WHOLE_FEATURES
        self.sums = sums = cast("Sums*", self.sum_memory.reserve(count * (sizeof(Sums) + LANES)))
        self.pairs = found = cast("Gram**", self.feature_memory.reserve(features * count * (sizeof(p_void) + 4)))
        keys = cast("u32*", found + features * count)
        pair_features(units, count, keys)
        if not self.units.whole:
            fine_features(units, count, keys + count)
        self.add_remembered(keys)
        self.grams.find_all(keys, features * count, found)
        for feature in range(features):
            add_grams(sums, found + feature * count, count, cast("u64*", sums + count))
        return 0

    def add_remembered(self, pair_keys: p_uint) -> None:
        """Starts the sums. Meanwhile, the memory that holds the pairs' weights is on its way."""
        units, sums, remembered, total = self.units.items, self.sums, self.remembered, declare(Sums)
        items, buckets = self.grams.items, self.grams.buckets
        before, own, after = 0, sketch(units), sketch(units + 1)
        self.take_notes(units - 1)
        self.take_notes(units)
        for i in range(self.units.count):
            unit = units + i
            prefetch(home(items, buckets, pair_keys[i]))
            beyond = sketch(unit + 2)
            key = surroundings_key(before, own, after, beyond)
            around = remembered + (key >> (64 - REMEMBERED_BITS))
            if around.key != key:
                around.key = key
                self.study(unit, around)
            if not unit[1].look.noted:
                self.take_notes(unit + 1)
            itself, previous, following = unit.look.notes[0], (unit - 1).look.notes[1], unit[1].look.notes[2]
            for lane in range(LANES):
                total.lanes[lane] = around.sums.lanes[lane] + itself[lane] + previous[lane] + following[lane]
            sums[i] = total  # by way of a copy, so that the compiler adds all lanes at once
            before, own, after = unit.look.shape, after, beyond

    def take_notes(self, unit: pointer[Unit]) -> None:
        """The weights of the unit ITSELF, and of it as THE_PREVIOUS and THE_NEXT of another."""
        if unit.look.noted:
            return
        for note in range(3):
            gram = self.grams.find(lone_key(unit, ITSELF + note))
            for lane in range(LANES):
                unit.look.notes[note][lane] = gram.lanes[lane] if lane != FLAGS else 0
        unit.look.noted = True

    def study(self, unit: pointer[Unit], around: pointer[Surroundings]) -> None:
        families, shapes = self.grams.find(families_key(unit)), self.grams.find(shapes_key(unit))
        for lane in range(LANES):
            around.sums.lanes[lane] = families.lanes[lane] + shapes.lanes[lane]
        around.sums.lanes[FLAGS] = families.lanes[FLAGS]
