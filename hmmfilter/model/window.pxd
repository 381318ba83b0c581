cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.model.features cimport Features
from hmmfilter.model.vocabulary cimport Vocabulary

cdef int TRUST, SHARE, OWN, EXACT, ENDING, INITIAL
cdef double SPELLED

cdef u64 joined(u64 a, u64 b) noexcept nogil
cdef u64 transition_key(int tag) noexcept nogil


@cython.final
cdef class Window:
    cdef Vocabulary vocabulary
    cdef Features features
    cdef Buffer memory
    cdef float* counts
    cdef bint segmenting
    cdef int word, size
    cdef double settled_count
    cdef Profile profile
    cdef int pairs[MAX_FEATURES][4]
    cdef int pair_count

    @cython.locals(number=bint)
    cdef int read(self, Span text) except -1 nogil
    @cython.locals(tags=u64)
    cdef u64 ambiguity(self) noexcept nogil
    cdef void extract(self, int offset) noexcept nogil
    cdef void add_own_tags(self) noexcept nogil
    cdef void pair_keys(self, Profile** profiles, const Match* match, u64* keys) noexcept nogil
