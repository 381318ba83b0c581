cimport cython
from hmmfilter.base.memory cimport Arena, Buffer
from hmmfilter.base.types cimport *

cdef struct Label:  # lies right before its item, and after the word's text if that is not SHORT
    u64 head, tail  # a SHORT word's bytes, with zeros after them; or any other's hash
    u32 size  # of the word
    u32 variant

ctypedef Label** Home  # the first slot in which an item may stand

cdef enum:
    SHORT = 16  # bytes
    MOST_SLOT_BITS = 17
    BYTES_FOR_EACH_SLOT = 64  # of the budget
    PROBES = 8  # slots in which an item may stand
    PATIENCE = 4  # a generation is stale when this many times its budget has been built, kept or not
    MOST_PASSING = 1048576  # bytes for one sentence, after which items are kept after all
    REPORT_EVERY = 131072  # bytes, after which a thread adds its share to the generation's size

cdef u64 OWN_BYTES[SHORT + 1][2]

@cython.locals(label=Label)
cdef Label label_of(Span word, u32 variant) noexcept nogil
@cython.locals(differs=u64)
cdef bint is_same(const Label* label, const Label* wanted, const u8* text) noexcept nogil


@cython.final
cdef class Generation:
    cdef Label** slots
    cdef void** roots
    cdef list arenas
    cdef Py_ssize_t size, count, passed
    cdef bint full, stale


@cython.final
cdef class SharedCache:
    cdef Generation generation
    cdef Py_ssize_t budget, roots
    cdef int slot_bits


@cython.final
cdef class Cache:
    cdef SharedCache shared
    cdef Generation generation
    cdef Arena arena, passing
    cdef bint keeping
    cdef Buffer found_memory
    cdef Label** slots
    cdef void** roots
    cdef Py_ssize_t reported, added, passed
    cdef int shift

    cdef int join(self) except -1 with gil
    cdef int report(self) except -1 with gil
    cdef bint has_room(self) except -1 nogil
    cdef int renew(self) except -1 nogil
    cdef void* find(self, Span word, u32 variant) noexcept nogil
    cdef Home home(self, const Label* label) noexcept nogil
    cdef void* search(self, Home slots, const Label* wanted, const u8* text) noexcept nogil
    cdef void** find_all(self, const Span* words, const u32* variants, Py_ssize_t count) except NULL nogil
    cdef void* new_item(self, Span word, u32 variant, Py_ssize_t size) except NULL nogil
    cdef void publish(self, void* item) noexcept nogil
