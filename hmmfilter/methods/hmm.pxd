cimport cython
from hmmfilter.base.memory cimport Arena, Buffer
from hmmfilter.base.types cimport *
from hmmfilter.methods.guesser cimport Guesser
from hmmfilter.methods.method cimport Method
from hmmfilter.search.scorer cimport Context, Entry, Neighbour
from hmmfilter.store.counts cimport Rows
from hmmfilter.store.vocabulary cimport Speakers

cdef enum:
    WORTH_KEEPING = 900  # numbers derived for a context's rows, from when on they are kept
    WORTH_KEEPING_IF_FULL = 9000

cdef struct Mix:  # P(next | context) = share * its count + rest * P(next | less context)
    float share, rest

cdef struct Source:  # lies before a context's own rows: what they are derived from
    Rows counts
    Rows histories  # these counts' previous tags each have a row, and all others share one
    Mix mix
    float* occurrence  # of a general context: the weight in an emission of one count after each previous tag
    Py_ssize_t derived  # numbers, so far

cdef Source* source_of(const Context* context) noexcept nogil


cdef class HmmScorer(Method):
    cdef Guesser guesser
    cdef Buffer memory
    cdef Arena draft_memory
    cdef Context* draft
    cdef int met
    cdef const u16* places
    cdef float* prior
    cdef float* tag_counts
    cdef float* spare
    cdef double transition_mix, emission_mix, frequent, common, guess_mass, guess_up_to, cut
    cdef bint charge_spelling

    @cython.locals(speakers=Speakers)
    cdef Entry* describe(self, Span text, u32 variant) except NULL nogil
    cdef Context* new_context(self, int tag) except NULL nogil
    @cython.locals(keep=bint, slot=int)
    cdef float* new_row(self, Context* context, int previous) except NULL nogil
    cdef float* plain_row(self, int tag) except NULL
    cdef int place(self, int tag) noexcept nogil
    cdef double scale(self, int tag) noexcept nogil
    cdef double log_spelling(self, Span word, Py_ssize_t column) except? 1 nogil
    cdef list evidence(self, Span word, Py_ssize_t column, int tag)

    cdef Rows own_rows(self, const Speakers* speakers, int tag) noexcept nogil
    cdef Context* general(self, int tag) except NULL nogil
    @cython.locals(seen=double, kinds=double)
    cdef Context* of_word(self, int tag, Rows counts, Arena arena) except NULL nogil
    cdef Context* specialised(self, int tag, Rows counts, bint with_next, Arena arena) except NULL nogil
    cdef Neighbour* meet(self, int tag) noexcept nogil
    cdef Mix mix_of(self, double seen, double kinds) noexcept nogil
    cdef int give_rows(self, Context* context, Rows counts, Rows histories, Arena arena) except -1 nogil
    @cython.locals(seen=double, kinds=double)
    cdef Mix add_up(self, Rows counts, float* row) noexcept nogil
    @cython.locals(never_zero=cython.float)
    cdef void mix_in(self, const Source* source, Rows counts, const float* back, float* row) noexcept nogil
