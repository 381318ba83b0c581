cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cdef u64 ONES

cpdef bytes encoded(text)
cdef int space_width(const u8* at) noexcept nogil
@cython.locals(bits=u64, found=u64)
cdef const u8* skip_word(const u8* at) noexcept nogil
cdef bint starts_with(const u8* at, const u8* text, Py_ssize_t size) noexcept nogil


@cython.final
cdef class Line:
    cdef Buffer text, spans
    cdef bytes delimiter_bytes
    cdef Span delimiter
    cdef const u8* at
    cdef const u8* end
    cdef Span whole
    cdef Span* words
    cdef Py_ssize_t count, room
    cdef bint spaced

    cdef int feed(self, bytes block) except -1
    cdef int advance(self) except -1 nogil
    cdef int add(self, const u8* start, const u8* end) except -1 nogil
    cdef const u8* split_at_spaces(self, const u8* at) except NULL nogil
    cdef const u8* split_at_delimiter(self, const u8* at) except NULL nogil
    @cython.locals(data=bytes)
    cpdef int load(self, words) except -1
    cdef int load_rows(self, bytes block) except -1
    cpdef list strings(self)
