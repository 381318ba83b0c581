cimport cython
from hmmfilter.base.types cimport *

cdef struct Slot:
    u64 key
    u64 value

cdef u64 MULTIPLIER

cdef u64 mix(u64 a, u64 b) noexcept nogil
@cython.locals(key=u64, part=u64)
cdef u64 hash_text(Span word) noexcept nogil


@cython.final
cdef class Map:
    cdef void* memory
    cdef Slot* slots
    cdef Py_ssize_t count, mask

    cdef int resize(self, Py_ssize_t count) except -1 nogil
    cdef Slot* probe(self, u64 key) noexcept nogil
    cdef Slot* find(self, u64 key) noexcept nogil
    cdef void expect(self, u64 key) noexcept nogil
    cdef Slot* insert(self, u64 key) except NULL nogil
