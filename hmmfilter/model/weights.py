"""A linear model's weights, a row of tags for each feature, and the step from its scores to candidate tags."""

import cython
from cython import cast, p_float, p_ulonglong, p_ushort, pointer
from cython.cimports.hmmfilter.base.hashing import Map, mix
from cython.cimports.hmmfilter.base.memory import Buffer, items
from cython.cimports.hmmfilter.base.types import Candidate
from cython.cimports.libc.math import expf

from hmmfilter.errors import ModelError
from hmmfilter.model.data import Model

UNIT = 1.0 / 32  # stored weights are whole multiples of it


def short_key(key: int) -> int:
    """A feature is known by 32 bits of its hash."""
    return mix(key & cast("u32", -1), 1)


def add_row(scores: p_float, row: p_float, size: int) -> None:
    for i in range(size):
        scores[i] += row[i]


def largest(values: p_float, size: int) -> float:
    even, odd = values[0], values[size - 1]  # two chains, which the processor runs side by side
    for i in range(0, size - 1, 2):
        even, odd = max(even, values[i]), max(odd, values[i + 1])
    return max(even, odd)


def shortlist(values: p_float, size: int, least: float, limit: int, out: pointer[Candidate]) -> int:
    """The tags whose values reach `least`, in tag order; of more than `limit` (under 256), the largest."""
    count = 0
    for tag in range(size):
        out[count].tag, out[count].weight = tag, values[tag]
        count += values[tag] >= least
    if count <= limit:
        return count
    top = cython.declare("float[256]")  # the largest so far, falling
    for i in range(count):
        place = min(i, limit)
        while place and top[place - 1] < out[i].weight:
            top[place] = top[place - 1]
            place -= 1
        top[place] = out[i].weight
    ties = kept = 0
    for i in range(limit):
        ties += top[i] == top[limit - 1]
    for i in range(count):
        ties -= out[i].weight == top[limit - 1]
        if out[i].weight > top[limit - 1] or (out[i].weight == top[limit - 1] and ties >= 0):
            out[kept] = out[i]
            kept += 1
    return kept


def softmax(scores: p_float, size: int, margin: float, limit: int, out: pointer[Candidate]) -> int:
    """The tags within `margin` of the best score, each with its probability among them."""
    best = largest(scores, size)
    count = shortlist(scores, size, best - margin, limit, out)
    total = 0.0
    for i in range(count):
        out[i].weight = expf(out[i].weight - best) if count > 1 else 1
        total += out[i].weight
    for i in range(count):
        out[i].weight /= total
    return count


class Weights:
    """A feature's place is start << 16 | size, in `values` and `tags`. One of size `width` is a whole row."""

    values: p_float
    tags: p_ushort

    def __init__(self, model: Model) -> None:
        self.width = len(model.tags) + 1
        self.index, self.value_memory, self.tag_memory = Map(len(model.feature_sizes) // 2), Buffer(), Buffer()
        if len(model.feature_gaps) != 2 * len(model.feature_sizes) or len(model.weights) != len(model.weight_tags):
            raise ModelError("its weights do not fit together")
        self.read(model)

    def read(self, model: Model) -> int:
        gaps, sizes = cast("u32*", items(model.feature_gaps)), cast("u16*", items(model.feature_sizes))
        tags, values = cast("u16*", items(model.weight_tags)), cast("i16*", items(model.weights))
        key = at = 0
        stored = len(model.weights) // 2
        for i in range(len(model.feature_sizes) // 2):
            key += gaps[i]
            if at + sizes[i] > stored:
                raise ModelError("its weights do not fit together")
            whole = 6 * sizes[i] >= self.width  # then vector instructions beat a loop over the tags
            start = self.place(key, self.width if whole else sizes[i])
            for j in range(sizes[i]):
                if tags[at] >= self.width:
                    raise ModelError("a weight has no tag")
                cell = start + (tags[at] if whole else j)
                self.tags[cell], self.values[cell] = tags[at], values[at] * UNIT
                at += 1
        return 0

    def place(self, key: int, size: int) -> int:
        """Makes room for a feature's weights, all 0, and returns their start."""
        start = self.tag_memory.size // 2
        self.values = cast("float*", self.value_memory.extend(4 * size)) - start
        self.tags = cast("u16*", self.tag_memory.extend(2 * size)) - start
        for i in range(size):
            self.tags[start + i], self.values[start + i] = i, 0
        self.index.insert(short_key(key)).value = start << 16 | size
        return start

    def locate(self, keys: p_ulonglong, count: int) -> None:
        """Replaces features' hashes by their places. Apart from `add`, the look-ups wait for memory together."""
        for i in range(count):
            keys[i] = self.index.find(short_key(keys[i])).value

    def add(self, places: p_ulonglong, count: int, scores: p_float) -> None:
        for i in range(count):
            start, size = places[i] >> 16, cast("int", places[i] & 0xFFFF)
            if size == self.width:
                add_row(scores, self.values + start, size)
            else:
                for cell in range(start, start + size):
                    scores[self.tags[cell]] += self.values[cell]
