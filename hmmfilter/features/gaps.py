"""What the splitter sees: features of each unit, which speak for the gaps around it, and the known words in a text."""

from cython import cast, p_uint, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.features.gaps import (
    FAMILIES,
    ITSELF,
    LONGEST_WORD,
    SAME_MARKS,
    SHAPES,
    THE_NEXT,
    THE_PREVIOUS,
    WHOLE_FEATURES,
    WITH_NEXT,
    Match,
)
from cython.cimports.hmmfilter.store.grams import FLAGS, IS_PREFIX, IS_WORD, WORD, WORD_STEP, Gram, Grams
from cython.cimports.hmmfilter.text.strings import Strings
from cython.cimports.hmmfilter.text.units import FIGURE, MARK, Unit, Units


def joined(a: int, b: int) -> int:
    """A key for two, which is never 0. The factors are odd, and otherwise arbitrary."""
    return (a * cast("u64", 0x9E3779B97F4A7C15) + b * cast("u64", 0xC2B2AE3D27D4EB4F)) >> 32 | 1


def unit_key(unit: pointer[Unit], exact: bool) -> int:
    """Unless `exact`, a figure stands for all of its shape, so that 1998年 speaks for 2024年."""
    return (unit.look.folded if exact else unit.look.key) | 1


def extended(key: int, unit: pointer[Unit], exact: bool) -> int:
    """The key of a run of units, with one more."""
    return joined(key, unit_key(unit, exact) + unit.space)


def word_key(units: pointer[Unit], count: int, exact: bool) -> int:
    key = unit_key(units, exact)
    for i in range(1, count):
        key = extended(key, units + i, exact)
    return key


def families_key(unit: pointer[Unit]) -> int:
    """For the gap after the unit. Of two marks, it only tells whether they are the same; after a mark, which may be
    a sign, all figures are alike."""
    left, right = unit.look.family, unit[1].look.family
    if unit.look.sort == MARK and unit[1].look.sort == MARK:
        left, right = MARK, SAME_MARKS if left == right else 0
    elif unit.look.sort == MARK and unit[1].look.sort == FIGURE:
        right = FIGURE
    return joined(left + FAMILIES, right + unit[1].space)


def lone_key(unit: pointer[Unit], feature: int) -> int:
    """For ITSELF, or for this unit as THE_PREVIOUS or THE_NEXT of another."""
    return unit_key(unit, False) if feature == ITSELF else joined(unit.look.key, feature)


def shapes_key(unit: pointer[Unit]) -> int:
    """The shapes from the unit before to the second after, the spaces between them, and which of them are the same.

    Whatever this and `families_key` look at must be in `sketch`, in methods/unit_scores.py.
    """
    before, after, beyond, own = unit - 1, unit + 1, unit + 2, unit.look.key
    spaces = (unit.space * 3 + after.space) * 3 + beyond.space
    repeats = (before.look.key == own) + 2 * (own == after.look.key) + 4 * (own == beyond.look.key)
    repeats += 8 * (before.look.key == after.look.key)
    shapes = before.look.shape * 3 + unit.look.shape * 5 + after.look.shape * 11
    return joined(shapes + (spaces << 4 | repeats), beyond.look.shape + SHAPES)


def pair_features(units: pointer[Unit], count: int, keys: p_uint) -> None:
    """WITH_NEXT for each unit."""
    for i in range(count):
        keys[i] = extended(unit_key(units + i, False), units + i + 1, False)


def fine_features(units: pointer[Unit], count: int, keys: p_uint) -> None:
    """WITH_NEXT_SHAPE for each unit, then SHAPE_WITH_NEXT for each, and then WITH_BOTH."""
    for i in range(count):
        before, unit, after, beyond = units + i - 1, units + i, units + i + 1, units + i + 2
        spaces = (unit.space * 3 + after.space) * 3 + beyond.space
        keys[i] = joined(joined(unit.look.key, spaces), after.look.shape)
        keys[count + i] = joined(joined(unit.look.shape, after.look.key + spaces), beyond.look.shape)
        keys[2 * count + i] = joined(joined(before.look.key + spaces, unit.look.key), after.look.key)


def all_features(units: pointer[Unit], count: int, whole: bool, keys: p_uint) -> None:
    """Feature f of unit i goes to `keys[f * count + i]`."""
    pair_features(units, count, keys + WITH_NEXT * count)
    for i in range(count):
        keys[FAMILIES * count + i] = families_key(units + i)
        keys[SHAPES * count + i] = shapes_key(units + i)
        keys[ITSELF * count + i] = lone_key(units + i, ITSELF)
        keys[THE_PREVIOUS * count + i] = lone_key(units + i - 1, THE_PREVIOUS)
        keys[THE_NEXT * count + i] = lone_key(units + i + 1, THE_NEXT)
    if not whole:
        fine_features(units, count, keys + WHOLE_FEATURES * count)


def list_word(grams: Grams, units: pointer[Unit], count: int, exact: bool) -> pointer[Gram]:
    """Flags the word and each beginning of it, and returns the word's slot."""
    key = unit_key(units, exact)
    for i in range(1, count):
        if exact or i > 1:  # only terms are looked for from their first unit on
            grams.insert(key).lanes[FLAGS] |= IS_PREFIX
        key = extended(key, units + i, exact)
    gram = grams.insert(key)
    gram.lanes[FLAGS] |= IS_WORD
    return gram


def list_words(grams: Grams, rows: bytes, units: Units) -> int:
    """Lists each word of several units of a word list."""
    words = Strings()
    words.load_rows(rows)
    for i in range(words.count):
        units.scan(words.items[i].text, words.items[i].text + words.items[i].size, LONGEST_WORD + 1)
        if 1 < units.count <= LONGEST_WORD:
            list_word(grams, units.items, units.count, False)
    return 0


class Matcher:
    """Adds the listed words of a text to `matches[:count]`, shortest first. Set `count` to 0 to start anew."""

    matches: pointer[Match]
    count: int

    def __init__(self) -> None:
        self.memory, self.run_memory = Buffer(), Buffer()

    def add(self, start: int, end: int, score: int) -> int:
        """A match that is in no table."""
        self.matches = cast("Match*", self.memory.reserve((self.count + 1) * sizeof(Match)))
        self.matches[self.count] = Match(start, end, score, -1, cast("Gram*", 0))
        self.count += 1
        return 0

    def find(self, grams: Grams, units: Units, exact: bool) -> int:
        return self.grow(grams, units, cast("Gram**", 0), 1, exact)

    def grow(self, grams: Grams, units: Units, shortest: pointer[pointer[Gram]], length: int, exact: bool) -> int:
        """`shortest` may have each unit's slot for the run of `length` that starts at it.

        The runs that a word begins with all grow by a unit together, so that their look-ups overlap. Each match and
        run is written down before it is known to be one, which is quicker than a branch.
        """
        runs, items = units.count, units.items
        slots = cast("Gram**", self.run_memory.reserve(runs * (sizeof(p_void) + 8)))
        keys, starts = cast("u32*", slots + runs), cast("int*", slots + runs) + runs
        for i in range(runs):
            starts[i] = i
        looked_up = shortest
        if not shortest:
            for i in range(runs):
                keys[i] = unit_key(items + i, exact)
            grams.find_all(keys, runs, slots)
            looked_up = slots
        while runs and length <= LONGEST_WORD:
            self.matches = matches = cast("Match*", self.memory.reserve((self.count + runs) * sizeof(Match)))
            kept, found, last_start = 0, self.count, units.count - length
            for i in range(runs):
                gram, start = looked_up[i], starts[i]
                flags = gram.lanes[FLAGS] if start <= last_start else 0
                matches[found] = Match(start, start + length, WORD_STEP * gram.lanes[WORD], -1, gram)
                found += flags & IS_WORD != 0
                starts[kept], keys[kept] = start, gram.key
                kept += flags & IS_PREFIX != 0
            for i in range(kept):
                keys[i] = extended(keys[i], items + starts[i] + length, exact)
            grams.find_all(keys, kept, slots)
            self.count, runs, looked_up, length = found, kept, slots, length + 1
        return 0
