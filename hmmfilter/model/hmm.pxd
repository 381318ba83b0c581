from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.model.guesser cimport Guesser
from hmmfilter.model.tables cimport ModelScorer, Tables


cdef class HmmScorer(ModelScorer):
    cdef Guesser guesser
    cdef Buffer memory
    cdef float* prior
    cdef float* counts
    cdef double transition_mix, emission_mix, frequent, guess_mass, guess_up_to, cut

    cdef Entry* describe(self, Span text) except NULL nogil
    cdef int fill_context(self, Context* context) except -1 nogil
    cdef int fill_row(self, Context* context, int previous, float* row) except -1 nogil
    cdef int plain_row(self, int tag, float* row) except -1
    cdef double scale(self, int tag) noexcept nogil
    cdef list evidence(self, Span word, int tag)

    cdef Context* general(self, int tag) except NULL nogil
    cdef int sum_transitions(self, Context* context, Rows counts, int rows) except -1 nogil
    cdef int specialise(self, Context* context, Rows counts) except -1 nogil
    cdef Rows after(self, Context* context, int previous) noexcept nogil
    cdef void mix_in(self, Context* context, int previous, const float* back, float* row) noexcept nogil
