cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.features.gaps cimport Match
from hmmfilter.methods.unit_scores cimport Sums
from hmmfilter.methods.word_search cimport WordSearch
from hmmfilter.store.grams cimport Gram, Grams
from hmmfilter.text.units cimport Units
from hmmfilter.train.known_words cimport KnownWord, KnownWords
from hmmfilter.train.learner cimport Learner

cdef enum:
    BINDING = 100000  # a score that forces the search to the right cuts
    LARGEST = 127  # weight

cdef struct Way:  # of cutting a passage, by gap
    u8* cuts
    int* ends  # of the word that starts here, or 0; negative if it is a known word

cdef i8 rounded(float weight) noexcept nogil


@cython.final
cdef class SplitTrainer:
    cdef Grams grams
    cdef Units units
    cdef WordSearch search
    cdef KnownWords known
    cdef readonly Learner learner
    cdef Gram nothing
    cdef Buffer way_memory, fold_memory, sum_memory, feature_memory
    cdef Sums* sums
    cdef Gram** hits
    cdef u32* keys
    cdef u16* folds
    cdef u64 own_dropout
    cdef int margin, fold, features

    cdef int look_up(self, bytes text) except -1
    cdef int observe(self, bytes text, int fold) except -1
    cdef int observe_words(self) except -1
    cpdef int step(self, bytes text, list starts, int fold) except -1
    @cython.locals(dice=u64)
    cdef void add_up(self) noexcept
    @cython.locals(kept=Py_ssize_t)
    cdef void weigh_words(self) noexcept
    cdef int find_way(self, const u8* gold, int bonus, Way way) except -1
    cdef void nudge(self, Gram* gram, int lane, float slope) noexcept
    cdef void nudge_unit(self, Py_ssize_t unit, int lane, float slope) noexcept
    cdef void nudge_word(self, int start, int end, float slope) noexcept
