cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cpdef bytes encoded(text)
cdef str decoded(Span text)
@cython.locals(count=u32)
cpdef Py_ssize_t count_byte(bytes data, char byte)
cdef bint same_text(Span one, Span other) noexcept nogil
cdef Span trimmed(Span text) noexcept nogil


@cython.final
cdef class Strings:
    cdef Buffer text_memory, item_memory
    cdef Span whole
    cdef Span* items
    cdef Py_ssize_t count

    @cython.locals(data=bytes)
    cdef int load(self, strings) except -1
    cdef int load_rows(self, bytes rows) except -1
    cdef Py_ssize_t split(self, bytes data, char ending) except -1
