cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cdef u32* CHARACTERS
cdef u32 UNSTABLE, CODE

cdef u32 study(u32 code) except 0 with gil
cdef u32 traits(u32 code) except 0 nogil
cdef int kind_of(u32 code) except 0 nogil
cdef int decode(const u8* at, const u8* end, u32* code) noexcept nogil


@cython.final
cdef class Spelling:
    cdef Buffer memory
    cdef u32* letters
    cdef Py_ssize_t size
    cdef u64 twin, folded, shape
    cdef int word_class

    @cython.locals(seen=u32)
    cdef int read(self, Span word) except -1 nogil
    @cython.locals(text=str)
    cdef int normalise(self) except -1 with gil
    @cython.locals(last=u32, symbol=u32)
    cdef int fold(self) except -1 nogil
    @cython.locals(key=u64)
    cdef u64 part(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef str text(self, Py_ssize_t start, Py_ssize_t end)
