"""Finds the best way to cut a run of units into words.

A way's score is the sum over its cuts, as the features of the units near them say, and over its words. A known word
has a weight of its own; an unknown one is weighed by its first unit, its last and its length. For 北京大学:

    北京 | 大学    word(北京) + cut(京|大) + word(大学)
    北 | 京大学    single(北) + cut(北|京) + first(京) + last(学) + length(3)
"""

from cython import cast, p_int, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.features.gaps import LENGTHS_KEY, Matcher
from cython.cimports.hmmfilter.methods.unit_scores import Sums
from cython.cimports.hmmfilter.methods.word_search import KNOWN_BIT, LENGTHS, NO_WORD, START_BITS, WINDOW, Place
from cython.cimports.hmmfilter.store.grams import (
    AFTER,
    BEFORE,
    FIRST,
    FLAGS,
    LAST,
    MAY_JOIN,
    NEXT,
    SINGLE,
    Gram,
    Grams,
)
from cython.cimports.hmmfilter.text.units import Units

IMPOSSIBLE = -(1 << 60)  # the score of a path that is not there


def fits_window(units: int) -> bool:
    return 0 < units <= WINDOW


class WordSearch:
    """Have `units` scan a text; then `find_known`, `weigh` and `search`. Word w is the units `cuts[w]:cuts[w + 1]`.

    Between those calls, a caller may change `places` or the matches.
    """

    places: pointer[Place]
    cuts: p_int
    lengths: p_int
    sums: pointer[Sums]

    def __init__(self, grams: Grams, units: Units) -> None:
        self.grams, self.units, self.matcher = grams, units, Matcher()
        self.place_memory, self.cut_memory = Buffer(), Buffer()

    def find_known(self, pairs: pointer[pointer[Gram]]) -> int:
        """Matches the known words, given each unit's feature WITH_NEXT."""
        self.matcher.count = 0
        return self.matcher.grow(self.grams, self.units, pairs, 2, False)

    def weigh(self, sums: pointer[Sums]) -> int:
        """From each unit's sums: the score of a cut in each gap, and whether an unknown word may pass over it."""
        count, self.sums = self.units.count, sums
        self.places = places = cast("Place*", self.place_memory.reserve((count + 3) * sizeof(Place)))
        from_before = from_further = flags_before = 0
        for i in range(count):
            lanes = sums[i].lanes
            places[i].cut, places[i].joins = lanes[BEFORE] + from_before, flags_before & MAY_JOIN != 0
            from_before, from_further, flags_before = lanes[AFTER] + from_further, lanes[NEXT], lanes[FLAGS]
        places[count].cut = 0
        lengths = self.grams.find(LENGTHS_KEY)
        for i in range(LENGTHS):
            self.lengths[i] = lengths.lanes[i]
        return 0

    def unknown_score(self, start: int, end: int) -> int:
        """Of an unknown word of two units or more."""
        length = self.lengths[min(end - start - 2, LENGTHS - 1)]
        return self.sums[start].lanes[FIRST] + self.sums[end - 1].lanes[LAST] + length

    def link_matches(self) -> int:
        places, matches, impossible = self.places, self.matcher.matches, IMPOSSIBLE
        for i in range(self.units.count + 3):
            places[i].best, places[i].pair, places[i].longer = impossible, NO_WORD, -1
        for i in range(self.matcher.count):
            match = matches + i
            place = places + match.start
            if match.end == match.start + 2:  # by far the commonest, so the search takes these without a branch
                place.pair = max(place.pair, match.score)
            else:
                match.next, place.longer = place.longer, i
        return 0

    def search(self) -> int:
        """A path is one integer: its score, shifted up, and where its last word starts. `max` then keeps both."""
        self.link_matches()
        places, matches, sums, unit = self.places, self.matcher.matches, self.sums, cast("i64", 1) << START_BITS
        of_two, of_three = self.lengths[0] * unit, self.lengths[1] * unit
        of_four, of_more = self.lengths[2] * unit, self.lengths[3] * unit
        best, impossible = 0, IMPOSSIBLE
        one = two = three = four = more = impossible  # paths that end in an unfinished unknown word of so many units
        for i in range(self.units.count):
            place, lanes = places + i, sums[i].lanes
            here = best & -unit | i
            place[2].best = max(place[2].best, here + KNOWN_BIT + place.pair * unit)
            match = place.longer
            while match >= 0:
                end = places + matches[match].end
                end.best = max(end.best, here + KNOWN_BIT + matches[match].score * unit)
                match = matches[match].next
            more, four, three, two = max(more, four), three, two, one
            if not place.joins:
                more = four = three = two = impossible
            one = here + lanes[FIRST] * unit
            unknown = max(two + of_two, three + of_three, four + of_four, more + of_more) + lanes[LAST] * unit
            best = max(place[1].best, unknown, here + lanes[SINGLE] * unit) + place[1].cut * unit
            place[1].best = best
        return self.trace_back()

    def trace_back(self) -> int:
        at = end = self.units.count
        cuts = cast("int*", self.cut_memory.reserve(4 * (end + 1)))
        cuts[at], places = end, self.places
        while end:
            end, at = places[end].best & (KNOWN_BIT - 1), at - 1
            cuts[at] = end
        self.cuts, self.words = cuts + at, self.units.count - at
        return 0
