cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.spelling cimport Spelling
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line
from hmmfilter.model.table cimport Table


@cython.final
cdef class Vocabulary:
    cdef Table table
    cdef Line line
    cdef Map index
    cdef Buffer memory, class_memory
    cdef Word* words
    cdef float* class_tags
    cdef double class_share[CLASSES]

    cdef int rank_tags(self, int word) except -1
    cdef int enter(self, int word, Spelling spelling) except -1
    cdef bint outranks(self, int word, int other) noexcept nogil
    cdef int find(self, Span text, Spelling spelling, bint twins) except -2 nogil
    cdef int find_folded(self, u64 folded) noexcept nogil
