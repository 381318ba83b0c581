cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line

cdef u64 PREFIX, WORD
cdef Py_ssize_t LONGEST

cdef u64 extended(u64 key, u64 unit) noexcept nogil


@cython.final
cdef class Dictionary:
    cdef Map index
    cdef bint single

    cdef Match* match(self, Line line, Buffer memory) except NULL nogil
    @cython.locals(kept=Py_ssize_t)
    cdef Py_ssize_t look_up(self, Match* matches, Py_ssize_t count, int length) noexcept nogil
