cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cdef double UNIT

cdef u64 short_key(u64 key) noexcept nogil
cdef void add_row(float* scores, const float* row, Py_ssize_t size) noexcept nogil
cdef float largest(const float* values, int size) noexcept nogil
@cython.locals(count=int, ties=int)
cdef int shortlist(const float* values, int size, float least, int limit, Candidate* out) noexcept nogil
cdef int softmax(const float* scores, int size, float margin, int limit, Candidate* out) noexcept nogil


cdef class Weights:
    cdef Map index
    cdef Buffer value_memory, tag_memory
    cdef float* values
    cdef u16* tags
    cdef int width

    @cython.locals(key=u64, at=Py_ssize_t)
    cdef int read(self, model) except -1
    cdef Py_ssize_t place(self, u64 key, Py_ssize_t size) except -1
    cdef void locate(self, u64* keys, Py_ssize_t count) noexcept nogil
    cdef void add(self, const u64* places, Py_ssize_t count, float* scores) noexcept nogil
