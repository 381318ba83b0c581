cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.model.counter cimport Counter

@cython.locals(start=Py_ssize_t)
cdef Py_ssize_t first_from(const u16* values, Py_ssize_t size, int value) noexcept nogil
cdef Rows part(Rows rows, Py_ssize_t start, Py_ssize_t end) noexcept nogil
cdef double total(Rows rows) noexcept nogil


@cython.final
cdef class Table:
    cdef object model
    cdef Buffer memory
    cdef Py_ssize_t words
    cdef int tags
    cdef const u16* tag
    cdef Rows all
    cdef Py_ssize_t* start
    cdef double* word_count
    cdef double* tag_count
    cdef double tokens

    @cython.locals(last=i64)
    cdef bint add_up(self, const u32* word_rows) noexcept nogil
    cdef Rows rows(self, Py_ssize_t word, int tag) noexcept nogil
    cdef void add_tags(self, Py_ssize_t word, float* counts) noexcept nogil
    @cython.locals(counter=Counter)
    cdef Table summary(self, double frequent)
