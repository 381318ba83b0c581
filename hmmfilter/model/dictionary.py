"""Finds a list's words in a run of units: a segmenter's corpus for features, or a user's terms to keep whole."""

from cython import cast, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import MULTIPLIER, Map, hash_text
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Match, prefetch
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.formats.units import split_units

PREFIX, WORD = 1, 2
LONGEST = 256  # units in a word, which bounds the work at each place


def extended(key: int, unit: int) -> int:
    return (key ^ key >> 32) * MULTIPLIER + unit


class Dictionary:
    """Each word, and each beginning of one, is known by the hash of its units. One unit is a word only if `single`."""

    def __init__(self, words: bytes, single: bool = False) -> None:
        rows, units = Line(), Line()
        rows.load_rows(words)
        self.index, self.single = Map(rows.count), single
        for i in range(rows.count):
            split_units(rows.words[i], units)
            key = cast("u64", 0)
            for j in range(units.count if units.count <= LONGEST else 0):
                key = extended(key, hash_text(units.words[j]))
                if j or self.single:
                    self.index.insert(key).value |= WORD if j + 1 == units.count else PREFIX

    def match(self, line: Line, memory: Buffer) -> pointer[Match]:
        """For each unit, the lengths of the longest words that start at it, end at it and pass over it."""
        matches = cast("Match*", memory.zeros(line.count * sizeof(Match)))
        if not self.index.count:
            return matches
        for i in range(line.count):
            matches[i].unit = matches[i].key = hash_text(line.words[i])
            matches[i].open = i
        count = line.count
        for length in range(1, LONGEST + 1):  # all words of one length at once, so that look-ups overlap
            if length > 1 or self.single:
                count = self.look_up(matches, count, length)
            while count and matches[count - 1].open + length >= line.count:
                count -= 1
            if not count:
                break
            for i in range(count):
                matches[i].key = extended(matches[i].key, matches[matches[i].open + length].unit)
                prefetch(self.index.slots + (matches[i].key & self.index.mask))
        return matches

    def look_up(self, matches: pointer[Match], count: int, length: int) -> int:
        """Notes the open runs that are words, and keeps those that a longer word begins with."""
        kept = 0
        for i in range(count):
            start, found = matches[i].open, self.index.find(matches[i].key).value
            word = length if found & WORD else 0
            matches[start].starting = max(matches[start].starting, word)
            matches[start + length - 1].ending = max(matches[start + length - 1].ending, word)
            for inner in range(start + 1, start + length - 1):
                matches[inner].covering = max(matches[inner].covering, word)
            matches[kept].open, matches[kept].key = start, matches[i].key
            kept += found & PREFIX
        return kept
