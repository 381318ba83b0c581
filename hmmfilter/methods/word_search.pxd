cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.features.gaps cimport Matcher
from hmmfilter.methods.unit_scores cimport Sums
from hmmfilter.store.grams cimport Gram, Grams
from hmmfilter.text.units cimport Units

cdef enum:
    WINDOW = 4096  # units that are searched at once
    START_BITS = 16  # of a packed path, for the unit at which its last word starts
    KNOWN_BIT = 0x8000  # among those: that word is a match
    NO_WORD = -1073741824  # the score of a known word that is not there
    LENGTHS = 4  # an unknown word has 2, 3, 4 or more units

cdef struct Place:  # a unit, and the gap before it
    i64 best  # the best path that has a cut in this gap
    int cut  # the score of such a cut
    int pair  # the score of the known word of two units that starts here
    int longer  # the first other match that starts here, or -1
    bint joins  # an unknown word may pass over this gap

cdef i64 IMPOSSIBLE


@cython.final
cdef class WordSearch:
    cdef Grams grams
    cdef Units units
    cdef Matcher matcher
    cdef Buffer place_memory, cut_memory
    cdef const Sums* sums
    cdef Place* places
    cdef int* cuts
    cdef Py_ssize_t words
    cdef int lengths[LENGTHS]

    cdef int find_known(self, Gram** pairs) except -1 nogil
    cdef int weigh(self, const Sums* sums) except -1 nogil
    cdef int unknown_score(self, int start, int end) noexcept nogil
    cdef int link_matches(self) except -1 nogil
    @cython.locals(here=i64, impossible=i64, one=i64, two=i64, three=i64, four=i64, more=i64, unknown=i64, best=i64)
    cdef int search(self) except -1 nogil
    @cython.locals(end=int, at=Py_ssize_t)
    cdef int trace_back(self) except -1 nogil
