from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.spelling cimport Spelling
from hmmfilter.base.types cimport *
from hmmfilter.model.tables cimport ModelScorer, Tables


cdef class TextbookScorer(ModelScorer):
    cdef Spelling spelling
    cdef double smoothing

    cdef Entry* describe(self, Span text) except NULL nogil
    cdef int fill_row(self, Context* context, int previous, float* row) except -1 nogil


cdef class FrequentScorer(ModelScorer):
    cdef Buffer count_memory, candidate_memory
    cdef int guesses
    cdef Spelling spelling

    cdef Entry* describe(self, Span text) except NULL nogil
