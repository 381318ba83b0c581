"""64-bit hashes, and an open-addressing table keyed by them."""

import cython
from cython import cast, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import Slot
from cython.cimports.hmmfilter.base.memory import new_table
from cython.cimports.hmmfilter.base.types import Span, prefetch
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcpy

MULTIPLIER = 0x9E3779B97F4A7C15  # 2^64 / the golden ratio


def mix(a: int, b: int) -> int:
    """The hash of a hash and one more number. Model files hold its results: see hmmfilter-model(5)."""
    a = (a ^ b) * MULTIPLIER
    a = (a ^ (a >> 32)) * MULTIPLIER
    return a ^ (a >> 32)


def hash_text(word: Span) -> int:
    """Two words of the same size, under 8 bytes, never collide."""
    key, part = word.size * MULTIPLIER, 0
    while word.size >= 8:
        memcpy(cython.address(part), word.text, 8)
        key = mix(key, part)
        word.text += 8
        word.size -= 8
    memcpy(cython.address(part), word.text, 8)
    own_bytes = (cast("u64", 1) << 8 * word.size) - 1
    return mix(key, part & own_bytes)


class Map:
    """A 64-bit value for each key. Keys must be well mixed already."""

    memory: p_void
    slots: pointer[Slot]
    count: int
    mask: int

    def __init__(self, count: int = 0) -> None:
        self.mask = -1
        self.resize(count)

    def __dealloc__(self) -> None:
        free(self.memory)

    def resize(self, count: int) -> int:
        """Makes room for `count` keys, at most half full."""
        size = cast("Py_ssize_t", 16)
        while size < 2 * count:
            size *= 2
        old, old_size, old_memory = self.slots, self.mask + 1, self.memory
        self.slots = cast("Slot*", new_table(size * sizeof(Slot), 0, cython.address(self.memory)))
        self.mask = size - 1
        for i in range(old_size):
            if old[i].key:
                self.probe(old[i].key)[0] = old[i]
        free(old_memory)
        return 0

    def probe(self, key: int) -> pointer[Slot]:
        i = key & self.mask
        while self.slots[i].key != key and self.slots[i].key:
            i = (i + 1) & self.mask
        return self.slots + i

    def find(self, key: int) -> pointer[Slot]:
        """The key's slot, or a free one, whose value is 0."""
        return self.probe(key or 1)  # 0 marks a free slot

    def expect(self, key: int) -> None:
        """Asks for the memory that `find` will read."""
        prefetch(self.slots + (key & self.mask))

    def insert(self, key: int) -> pointer[Slot]:
        """The key's slot, with a value of 0 if it is new. Other slots may move."""
        if 2 * self.count > self.mask:
            self.resize(self.count + 1)
        slot = self.find(key)
        if not slot.key:
            slot.key = key or 1
            self.count += 1
        return slot
