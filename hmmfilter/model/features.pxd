cimport cython
from hmmfilter.base.spelling cimport Spelling
from hmmfilter.base.types cimport *
from hmmfilter.model.vocabulary cimport Vocabulary
from hmmfilter.model.weights cimport Weights

cdef int BIAS, SHAPE, LENGTH, PREFIX, SUFFIX, SHAPE_ENDING, STEM, STEM_REST, TAIL, SPELLING, CHARACTER, PATTERN
cdef int FIRST, LAST, PIECES
cdef Py_ssize_t LONGEST


@cython.final
cdef class Features:
    cdef Vocabulary vocabulary
    cdef Spelling spelling
    cdef u64 keys[MAX_FEATURES]
    cdef Clue clues[MAX_FEATURES]
    cdef int count, owner

    cdef void add(self, int kind, Py_ssize_t start, Py_ssize_t end, int tag, u64 value) noexcept nogil
    cdef void add_part(self, int kind, Py_ssize_t start, Py_ssize_t end, int tag, u64 value) noexcept nogil
    cdef int usual_tag(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef void extract(self) noexcept nogil
    cdef void add_relatives(self) noexcept nogil
    cdef void add_spellings(self) noexcept nogil
    @cython.locals(pattern=u64)
    cdef void add_characters(self) noexcept nogil
    cdef void add_pieces(self) noexcept nogil
    cdef str describe(self, int i)
    cdef list evidence(self, Weights weights, int tag, float* scores)
