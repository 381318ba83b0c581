"""From a row of scores, one for each tag, to a few candidates."""

from cython import address, cast, declare, p_float, pointer
from cython.cimports.hmmfilter.base.types import lowest_bit
from cython.cimports.hmmfilter.search.scorer import Candidate
from cython.cimports.libc.math import expf
from cython.cimports.libc.string import memcpy, memset


def largest(values: p_float, size: int) -> float:
    even, odd = values[0], values[size - 1]  # two chains, which the processor runs side by side
    for i in range(0, size - 1, 2):
        even, odd = max(even, values[i]), max(odd, values[i + 1])
    return max(even, odd)


def reaching(values: p_float, size: int, least: float) -> int:
    """A bit for each of up to 64 values that reaches `least`. They are compared by vector instructions, into bytes."""
    reached, eight, bits = declare("unsigned char[64]"), 0, 0
    memset(reached, 0, 64)
    for i in range(size):
        reached[i] = values[i] >= least
    for i in range(8):
        memcpy(address(eight), reached + 8 * i, 8)
        gathered = eight * cast("u64", 0x0102040810204080) >> 56  # each byte's bit, side by side
        bits |= gathered << 8 * i
    return bits


def shortlist(values: p_float, size: int, least: float, limit: int, out: pointer[Candidate]) -> int:
    """The tags whose values reach `least`, in tag order: the `limit` (up to MOST_CANDIDATES) largest of them."""
    count = 0
    for first in range(0, size, 64):
        bits = reaching(values + first, min(size - first, 64), least)
        while bits:
            tag = first + lowest_bit(bits)
            out[count].tag, out[count].weight = tag, values[tag]
            count, bits = count + 1, bits & (bits - 1)
    return count if count <= limit else keep_largest(out, count, limit)


def keep_largest(listed: pointer[Candidate], count: int, limit: int) -> int:
    """In their order. Of equals, the first stay."""
    top = declare("float[256]")  # the largest so far, falling
    for place in range(limit):
        top[place] = -1e38
    for i in range(count):  # each value sinks to its place, without a branch
        value = listed[i].weight
        for place in range(limit):
            top[place], value = max(top[place], value), min(top[place], value)
    ties = kept = 0
    for i in range(limit):
        ties += top[i] == top[limit - 1]
    for i in range(count):
        ties -= listed[i].weight == top[limit - 1]
        listed[kept] = listed[i]
        kept += (listed[i].weight > top[limit - 1]) | ((listed[i].weight == top[limit - 1]) & (ties >= 0))
    return kept


def near_best(scores: p_float, size: int, margin: float, limit: int, out: pointer[Candidate]) -> int:
    """The tags within `margin` of the best score, each with exp(its score - the best)."""
    best = largest(scores, size)
    count = shortlist(scores, size, best - margin, limit, out)
    if count == 1:
        out.weight = 1
        return 1
    for i in range(count):
        out[i].weight = expf(out[i].weight - best)
    return count


def softmax(scores: p_float, size: int, margin: float, limit: int, out: pointer[Candidate]) -> int:
    """The same tags, each with its probability among them."""
    count, total = near_best(scores, size, margin, limit, out), 0.0
    for i in range(count):
        total += out[i].weight
    for i in range(count):
        out[i].weight /= total
    return count
