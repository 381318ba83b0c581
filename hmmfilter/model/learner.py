"""Weights that learn by AdaGrad. First `observe` every example, then `lay_out`, then `update`, then `export`."""

from typing import Any

import cython
from cython import cast, p_float, p_ulonglong, p_void, pointer
from cython.cimports.cpython.buffer import PyBUF_WRITE
from cython.cimports.cpython.memoryview import PyMemoryView_FromMemory
from cython.cimports.hmmfilter.base.hashing import Map, mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Candidate
from cython.cimports.hmmfilter.model.weights import UNIT, Weights, short_key
from cython.cimports.libc.math import rint, sqrtf
from cython.cimports.libc.stdlib import qsort

from hmmfilter.model.data import Model
from hmmfilter.model.settings import Settings


def compare(a: p_void, b: p_void) -> int:
    return 1 if cast("u64*", a)[0] > cast("u64*", b)[0] else -1


class Learner(Weights):
    """`pairs` lists each observed feature << 16 | tag, `seen` counts them, and `features` lists the features."""

    squares: p_float
    gradient: p_float

    def __init__(self, tags: tuple[str, ...], rate: float) -> None:
        Weights.__init__(self, Model(tags=tags))
        self.rate, self.seen = rate, Map()
        self.pairs, self.features, self.square_memory, self.gradient_memory = Buffer(), Buffer(), Buffer(), Buffer()
        self.gradient = cast("float*", self.gradient_memory.zeros(4 * self.width))

    def observe(self, keys: p_ulonglong, count: int, tag: int) -> int:
        for i in range(count):
            pair = cast("u64", cast("u32", keys[i])) << 16 | tag
            slot = self.seen.insert(mix(pair, 1))
            slot.value += 1
            if slot.value == 1:
                self.pairs.append(cython.address(pair), 8)
        return 0

    def lay_out(self, settings: Settings) -> int:
        pairs, count, dense = cast("u64*", self.pairs.reserve(0)), self.pairs.size // 8, settings.dense
        qsort(pairs, count, 8, compare)
        first = 0
        while first < count:
            key, end, times = pairs[first] >> 16, first, 0
            while end < count and pairs[end] >> 16 == key:
                times += self.seen.find(mix(pairs[end], 1)).value
                end += 1
            self.features.append(cython.address(key), 8)
            whole = times * dense >= self.width
            start = self.place(key, self.width if whole else end - first)
            for i in range(0 if whole else end - first):
                self.tags[start + i] = pairs[first + i] & 0xFFFF
            first = end
        self.seen, self.pairs = Map(), Buffer()
        self.squares = cast("float*", self.square_memory.reserve(self.value_memory.size))
        square = cast("float", settings.adagrad_start)
        for i in range(self.value_memory.size // 4):
            self.squares[i] = square
        return 0

    def descend(self, cell: int, slope: float) -> None:
        self.squares[cell] += slope * slope
        self.values[cell] -= self.rate * slope / sqrtf(self.squares[cell])

    def update(self, places: p_ulonglong, count: int, slopes: pointer[Candidate], size: int) -> None:
        """One step for the features of an example. `slopes` holds the loss's slope in the scores of some tags."""
        for k in range(size):
            self.gradient[slopes[k].tag] = slopes[k].weight
        for i in range(count if size else 0):
            start, cells = places[i] >> 16, cast("int", places[i] & 0xFFFF)
            if cells == self.width:
                for k in range(size):
                    self.descend(start + slopes[k].tag, slopes[k].weight)
            else:
                for cell in range(start, start + cells):
                    if self.gradient[self.tags[cell]]:
                        self.descend(cell, self.gradient[self.tags[cell]])
        for k in range(size):
            self.gradient[slopes[k].tag] = 0

    def cells(self) -> memoryview:
        """All the weights, to read or change."""
        return PyMemoryView_FromMemory(self.value_memory.data, self.value_memory.size, PyBUF_WRITE).cast("f")

    def export(self, prune: float) -> dict[str, Any]:
        gaps, sizes, tags, values, last = Buffer(), Buffer(), Buffer(), Buffer(), 0
        for i in range(self.features.size // 8):
            key = cast("u64*", self.features.data)[i]
            place, before = self.index.find(short_key(key)).value, tags.size
            for cell in range(place >> 16, (place >> 16) + (place & 0xFFFF)):
                if abs(self.values[cell]) >= prune:
                    cast("u16*", tags.extend(2))[0] = self.tags[cell]
                    cast("i16*", values.extend(2))[0] = cast("i16", rint(self.values[cell] / UNIT))
            if tags.size > before:
                cast("u32*", gaps.extend(4))[0] = key - last
                cast("u16*", sizes.extend(2))[0] = (tags.size - before) // 2
                last = key
        return {
            "feature_gaps": gaps.take(),
            "feature_sizes": sizes.take(),
            "weight_tags": tags.take(),
            "weights": values.take(),
        }
