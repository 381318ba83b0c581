cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.search.scorer cimport Candidate

cdef enum:
    MOST_CANDIDATES = 255

@cython.locals(even=cython.float, odd=cython.float)
cdef float largest(const float* values, int size) noexcept nogil
@cython.locals(eight=u64, bits=u64)
cdef u64 reaching(const float* values, int size, float least) noexcept nogil
@cython.locals(ties=int, kept=int, value=cython.float)
cdef int keep_largest(Candidate* listed, int count, int limit) noexcept nogil
@cython.locals(count=int, bits=u64)
cdef int shortlist(const float* values, int size, float least, int limit, Candidate* out) noexcept nogil
@cython.locals(best=cython.float)
cdef int near_best(const float* scores, int size, float margin, int limit, Candidate* out) noexcept nogil
cdef int softmax(const float* scores, int size, float margin, int limit, Candidate* out) noexcept nogil
