cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line

@cython.locals(code=u32)
cdef u32 peek(const u8* at, const u8* end) noexcept nogil
@cython.locals(code=u32)
cdef const u8* skip(const u8* at, const u8* end) noexcept nogil
cdef bint spelled(u32 code) except -1 nogil
cdef bint attached(u32 code) except -1 nogil
@cython.locals(www=bint)
cdef const u8* url_end(const u8* at, const u8* end) noexcept nogil
cdef bint joins(u32 before, const u8* at, const u8* end) except -1 nogil
cdef const u8* unit_end(const u8* at, const u8* end) except NULL nogil
cdef bint stands_alone(Span unit) noexcept nogil
@cython.locals(chinese=bint)
cdef int split_units(Span text, Line units) except -1 nogil
