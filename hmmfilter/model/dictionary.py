"""Finds a list's words in a run of units: a segmenter's corpus for features, or a user's terms to keep whole."""

from cython import cast, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import Map, hash_text, mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Match
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.formats.units import split_units

PREFIX, WORD = 1, 2
LONGEST = 256  # units in a word, which bounds the work at each place


class Dictionary:
    """Each word, and each beginning of one, is known by the hash of its units. One unit is a word only if `single`."""

    def __init__(self, words: bytes, single: bool = False) -> None:
        rows, units = Line(), Line()
        rows.load_rows(words)
        self.index = Map(2 * rows.count)
        for i in range(rows.count):
            split_units(rows.words[i], units)
            key = cast("u64", 0)
            for j in range(units.count if 2 - single <= units.count <= LONGEST else 0):
                key = mix(3 * key, hash_text(units.words[j]))
                self.index.insert(key).value |= WORD if j + 1 == units.count else PREFIX

    def match(self, line: Line, memory: Buffer) -> pointer[Match]:
        """For each unit, the lengths of the longest words that start at it, end at it and pass over it."""
        matches = cast("Match*", memory.zeros(line.count * sizeof(Match)))
        if not self.index.count:
            return matches
        for i in range(line.count):
            matches[i].key = hash_text(line.words[i])
        for start in range(line.count):
            key = 0
            for end in range(start, line.count):
                key = mix(3 * key, matches[end].key)
                found, length = self.index.find(key).value, end - start + 1
                if found & WORD:
                    matches[start].starting = length
                    matches[end].ending = max(matches[end].ending, length)
                    for i in range(start + 1, end):
                        matches[i].covering = max(matches[i].covering, length)
                if not found & PREFIX:
                    break
        return matches
