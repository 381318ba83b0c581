"""Whatever is derived from a model on first use, shared by all threads without a lock.

A thread builds an item in memory of its own, and then publishes it by storing one pointer. Two threads may build the
same item, and one pointer may overwrite another; that only costs time, because an item is the same whoever builds it.

Nothing is freed singly. A generation of items that is full still holds the commonest words, so at first further items
are only built for the sentence in hand. When that has happened too often, the generation is stale: each thread moves
on to a new one between two sentences, and the last to leave frees the old.
"""

from cython import address, cast, p_uchar, p_uint, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import (
    BYTES_FOR_EACH_SLOT,
    MOST_PASSING,
    MOST_SLOT_BITS,
    OWN_BYTES,
    PATIENCE,
    PROBES,
    REPORT_EVERY,
    SHORT,
    Home,
    Label,
)
from cython.cimports.hmmfilter.base.hashing import MULTIPLIER, hash_text
from cython.cimports.hmmfilter.base.memory import ALIGNMENT, LINE, Arena, Buffer, out_of_memory, return_free_memory
from cython.cimports.hmmfilter.base.types import Span, finish_writes, prefetch
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memcmp, memcpy, memset

for length in range(SHORT + 1):  # masks that leave so many bytes of a label's head and tail
    memset(OWN_BYTES[length], 0xFF, length)


def label_of(word: Span, variant: int) -> Label:
    if word.size > SHORT:
        return Label(hash_text(word), 0, word.size, variant)
    label = Label(0, 0, word.size, variant)
    memcpy(address(label.head), word.text, 8)
    memcpy(address(label.tail), word.text + 8, 8)
    label.head &= OWN_BYTES[word.size][0]
    label.tail &= OWN_BYTES[word.size][1]
    return label


def is_same(label: pointer[Label], wanted: pointer[Label], text: p_uchar) -> bool:
    """Whether the label of an item is that of the word with this text."""
    differs = (label.head ^ wanted.head) | (label.tail ^ wanted.tail)
    if differs or label.size != wanted.size or label.variant != wanted.variant:
        return False
    return label.size <= SHORT or memcmp(cast("char*", label) - label.size, text, label.size) == 0


class Generation:
    """`slots` is a hash table of the items that belong to a word, and `roots` holds pointers to any others."""

    slots: pointer[pointer[Label]]

    def __init__(self, slots: int, roots: int) -> None:
        self.slots = cast("Label**", calloc(slots + PROBES + roots, sizeof(p_void)))
        if not self.slots:
            out_of_memory()
        self.roots = cast("void**", self.slots + cast("Py_ssize_t", slots) + PROBES)
        self.arenas: list[Arena] = []
        self.size = self.count = self.passed = 0
        self.full = self.stale = False

    def __dealloc__(self) -> None:
        free(self.slots)


class SharedCache:
    """Keeps about `budget` bytes."""

    def __init__(self, budget: int, roots: int = 0) -> None:
        self.budget, self.roots = budget, roots
        self.slot_bits = min((budget // BYTES_FOR_EACH_SLOT + PROBES).bit_length(), MOST_SLOT_BITS)
        self.generation = Generation(1 << self.slot_bits, roots)


class Cache:
    """One thread's way into a shared cache. An item is known by a word, and by a number for each variant of it.

    What `arena` holds lasts as long as the generation, and what `passing` holds until `renew` is called.
    """

    def __init__(self, shared: SharedCache) -> None:
        self.shared, self.found_memory, self.passing = shared, Buffer(), Arena()
        self.shift = 64 - self.shared.slot_bits
        self.join()

    def join(self) -> int:
        if self.shared.generation.stale:
            self.shared.generation = Generation(1 << self.shared.slot_bits, self.shared.roots)
        self.generation, self.arena = self.shared.generation, Arena(self.shared.budget)
        self.generation.arenas.append(self.arena)
        self.slots, self.roots = self.generation.slots, self.generation.roots
        self.reported = self.added = self.passed = 0
        return 0

    def report(self) -> int:
        self.generation.size += self.arena.size - self.reported
        self.generation.count += self.added
        most_items = (3 << self.shared.slot_bits) // 5
        self.generation.full = self.generation.size > self.shared.budget or self.generation.count > most_items
        self.generation.passed += self.passed
        if self.generation.full:
            # One thread's share counts. By the total, many threads would start generations faster than they leave them.
            passed = self.generation.passed // len(self.generation.arenas)
            self.generation.stale = self.generation.size + passed > PATIENCE * self.shared.budget
        self.reported, self.added, self.passed = self.arena.size, 0, 0
        return 0

    def has_room(self) -> bool:
        """For an item that is large."""
        if self.arena.size - self.reported + self.passed > min(REPORT_EVERY, self.shared.budget):
            self.report()
        return not self.generation.full or self.passing.size <= MOST_PASSING

    def renew(self) -> int:
        """Call it between sentences, when nothing points into the cache."""
        self.passed += self.passing.size
        self.passing.reuse()
        self.has_room()
        if self.generation.stale:
            self.join()
            return_free_memory()  # glibc would keep the old generation's memory for the threads that filled it
        return 0

    def find(self, word: Span, variant: int) -> p_void:
        """The item, or a null pointer."""
        wanted = label_of(word, variant)
        return self.search(self.home(address(wanted)), address(wanted), word.text)

    def home(self, label: pointer[Label]) -> Home:
        """The factor is odd, and otherwise arbitrary."""
        key = (label.tail + label.variant) * cast("u64", 0xC2B2AE3D27D4EB4F) + label.head
        return self.slots + (key * MULTIPLIER >> self.shift)

    def search(self, slots: Home, wanted: pointer[Label], text: p_uchar) -> p_void:
        for i in range(PROBES):
            label = slots[i]
            if not label:
                break
            if is_same(label, wanted, text):
                return label + 1
        return cast("void*", 0)

    def find_all(self, words: pointer[Span], variants: p_uint, count: int) -> pointer[p_void]:
        """`find` for each word. Each loop asks for the memory that the next one reads, so the waits overlap."""
        wanted = cast("Label*", self.found_memory.reserve(count * (sizeof(Label) + 2 * sizeof(p_void))))
        homes, found = cast("Home*", wanted + count), cast("void**", wanted + count) + count
        for i in range(count):
            wanted[i] = label_of(words[i], variants[i])
            homes[i] = self.home(wanted + i)
            prefetch(homes[i])
        for i in range(count):
            prefetch(homes[i][0])
            prefetch(cast("char*", homes[i][0]) + LINE)
        for i in range(count):
            found[i] = self.search(homes[i], wanted + i, words[i].text)
        return found

    def new_item(self, word: Span, variant: int, size: int) -> p_void:
        """Room for an item, which the caller fills and then publishes."""
        self.keeping = not self.generation.full or self.passing.size > MOST_PASSING  # a long line may repeat its words
        room = 0 if word.size <= SHORT else (word.size + ALIGNMENT - 1) & -ALIGNMENT  # rounded up
        size += room + sizeof(Label)
        start = self.arena.allocate(size) if self.keeping else self.passing.allocate(size)
        label = cast("Label*", cast("char*", start) + room)
        if room:
            memcpy(cast("char*", label) - word.size, word.text, word.size)
        label[0] = label_of(word, variant)
        return label + 1

    def publish(self, item: p_void) -> None:
        """If it is not kept, or all its slots are taken, the item will be built again when it is next wanted."""
        if not self.keeping:
            return
        label = cast("Label*", item) - 1
        slots = self.home(label)
        self.added += 1
        finish_writes()
        for i in range(PROBES):
            if not slots[i]:
                slots[i] = label
                break
