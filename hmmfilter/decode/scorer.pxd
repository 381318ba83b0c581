cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Arena, Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line

cdef float FORBIDDEN


cdef class Scorer:
    cdef int tags, history_mask, beam
    cdef double temperature
    cdef bint constrained
    cdef Py_ssize_t budget, count
    cdef Map cache
    cdef Arena arena, scratch
    cdef Buffer rows, token_memory, context_memory
    cdef Token* tokens
    cdef Context** contexts
    cdef Candidate boundary

    cdef int forget(self) except -1 nogil
    cdef int start(self, Py_ssize_t count) except -1 nogil
    cdef int read(self, Line line) except -1 nogil
    cdef Entry* lookup(self, Span word) except NULL nogil
    cdef Entry* new_entry(self, int word, int count, Py_ssize_t size) except NULL nogil
    cdef Context* new_context(self, int tag) except NULL nogil
    cdef Context* context(self, int tag) except NULL nogil
    cdef int set_candidate(self, Candidate* candidate, int tag, double weight) except -1 nogil
    cdef int new_row(self, Context* context, int previous) except 0 nogil

    cdef Entry* describe(self, Span word) except NULL nogil
    cdef int fill_context(self, Context* context) except -1 nogil
    cdef int derive_row(self, Context* context, int previous, float* row) except -1 nogil
    cdef double scale(self, int tag) noexcept nogil
    cdef list evidence(self, Span word, int tag)
