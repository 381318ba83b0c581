cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.features.window cimport Profile, Window
from hmmfilter.methods.adviser cimport Advice, Adviser
from hmmfilter.methods.method cimport Method
from hmmfilter.search.scorer cimport Candidate, Column, Context, Entry
from hmmfilter.store.weights cimport Weights

cdef enum:
    BATCH = 16  # words whose look-ups wait for memory together; all their pairs are fewer than MOST_AT_ONCE
    SMALL_ROWS = 1024  # bytes, for one word
    LARGEST_LOG_STEP = 20  # a transition's weight is cut off here, far above a forbidden step's


cdef class CrfScorer(Method):
    cdef Weights weights
    cdef Window window
    cdef Adviser adviser
    cdef Buffer score_memory, sum_memory, candidate_memory, profile_memory, key_memory, row_memory
    cdef float* scores
    cdef i16* sums
    cdef Candidate* listed
    cdef float margin
    cdef int limit, stride
    cdef Py_ssize_t row_bytes

    cdef int read(self, const Span* words, Py_ssize_t count, const u32* hints) except -1 nogil
    @cython.locals(worth_room=bint)
    cdef Entry* describe(self, Span text, u32 variant) except NULL nogil
    cdef int fill_row(self, int tag, float* row) except -1 nogil
    cdef list evidence(self, Span word, Py_ssize_t column, int tag)

    cdef i16* sum_rows(self, i16* rows) noexcept nogil
    cdef const i16** find_rows(self, const Span* words, Profile** profiles, Py_ssize_t start, Py_ssize_t end) except NULL nogil
    cdef int score_word(self, Column* column, const i16** rows, const u64* places, const Advice* advice) except -1 nogil
    cdef int settle(self, Column* column, int tag) except -1 nogil
    cdef int set_candidates(self, Column* column, int count) except -1 nogil
    cdef void weigh_transitions(self, int tag) noexcept nogil
