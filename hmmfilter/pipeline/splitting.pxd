cimport cython
from hmmfilter.base.memo cimport Memo
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.features.tokens cimport Tokens
from hmmfilter.methods.labeller cimport Labeller
from hmmfilter.methods.unit_scores cimport UnitScores
from hmmfilter.methods.word_search cimport WordSearch
from hmmfilter.pipeline.terms cimport Terms
from hmmfilter.store.weights cimport Weights
from hmmfilter.text.sentence cimport Sentence, Step

cdef enum:
    MARGIN = 300  # units at the end of a window whose words are found again in the next; more than any known word has
    LONGEST_EXPANDED = 128  # bytes

cdef Span place_in(Span word, const u8* start, const u8* end) noexcept nogil


cdef class Splitting(Step):
    cdef WordSearch search
    cdef UnitScores scores
    cdef Tokens tokens
    cdef Labeller labeller
    cdef Terms terms
    cdef Weights judge
    cdef Memo expansions
    cdef Buffer token_memory, end_memory
    cdef bint learnt_sentences, finds_sentences

    @cython.locals(kept=Py_ssize_t)
    cdef int apply(self, Sentence sentence) except -1 nogil
    cdef int find_tokens(self) except -1 nogil
    cdef bint judged(self) noexcept nogil
    @cython.locals(kept=Py_ssize_t, last_end=Py_ssize_t)
    cdef Py_ssize_t find_ends(self, bint is_last) except -1 nogil
    @cython.locals(spaces=Py_ssize_t, mark=u8)
    cdef int add_tokens(self, Sentence sentence, Py_ssize_t count) except -1 nogil
    @cython.locals(adjoining=bint, shares=u8)
    cdef int add_expanded(self, Sentence sentence, Py_ssize_t i, Span token, u8 marks) except -1 nogil
    cdef int add_word(self, Sentence sentence, Span word, Span token, u8 marks) except -1 nogil
