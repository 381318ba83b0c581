cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line
from hmmfilter.model.adviser cimport Adviser
from hmmfilter.model.dictionary cimport Dictionary
from hmmfilter.model.tables cimport ModelScorer, Tables
from hmmfilter.model.weights cimport Weights
from hmmfilter.model.window cimport Window


cdef class CrfScorer(ModelScorer):
    cdef Weights weights
    cdef Window window
    cdef Adviser adviser
    cdef Dictionary dictionary
    cdef Buffer score_memory, candidate_memory, profile_memory, key_memory, match_memory
    cdef float* scores
    cdef float* spare
    cdef Candidate* listed
    cdef float margin
    cdef int limit, stride
    cdef Span nothing

    cdef int read(self, Line line) except -1 nogil
    cdef Entry* describe(self, Span text) except NULL nogil
    cdef int fill_row(self, Context* context, int previous, float* row) except -1 nogil
    cdef list evidence(self, Span word, int tag)
    cdef int set_candidates(self, Token* token, int count) except -1 nogil
    cdef int score_word(self, Token* token, Profile** profiles, const u64* places, const Advice* advice) except -1 nogil
    cdef int settle(self, Token* token, int tag) except -1 nogil
    cdef float* cleared(self) noexcept nogil
