cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cdef double UNIT

cdef void add_row(float* scores, const float* row, Py_ssize_t size) noexcept nogil
cdef float largest(const float* values, int size) noexcept nogil
@cython.locals(count=int, ties=int)
cdef int shortlist(const float* values, int size, float least, int limit, Candidate* out) noexcept nogil
cdef int near_best(const float* scores, int size, float margin, int limit, Candidate* out) noexcept nogil
cdef int softmax(const float* scores, int size, float margin, int limit, Candidate* out) noexcept nogil
cdef u64* home(u64* slots, u64 buckets, u32 key) noexcept nogil
cdef u64* following(u64* slots, u64 buckets, u64* bucket) noexcept nogil
cdef u32 find(u64* slots, u64 buckets, u32 key) noexcept nogil


cdef class Weights:
    cdef Buffer slot_memory, cell_memory
    cdef u64* slots
    cdef float* cells
    cdef u64 buckets
    cdef int width

    cdef int make_room(self, Py_ssize_t features) except -1
    @cython.locals(key=u32, at=Py_ssize_t, whole=bint)
    cdef int read(self, model) except -1
    cdef float* place(self, u32 key, Py_ssize_t size) except NULL
    cdef void locate(self, u64* keys, Py_ssize_t count) noexcept nogil
    @cython.locals(kept=int)
    cdef void add(self, const u64* places, Py_ssize_t count, float* scores) noexcept nogil
