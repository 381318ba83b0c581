cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.model.features cimport Features
from hmmfilter.model.learner cimport Learner
from hmmfilter.model.vocabulary cimport Vocabulary
from hmmfilter.model.weights cimport Weights


@cython.final
cdef class Guesser:
    cdef Vocabulary vocabulary
    cdef Features features
    cdef Weights weights
    cdef Buffer score_memory, guess_memory
    cdef float* scores
    cdef Candidate* guesses
    cdef int tags, limit
    cdef float margin, small_class, negligible

    cdef void add_guess(self, float mass, float* counts) noexcept nogil
    @cython.locals(examples=Buffer, starts=list, word=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t, learner=Learner)
    cpdef object fit(self, settings)
    @cython.locals(size=int)
    cdef void learn(self, Learner learner, Py_ssize_t word, const u64* places, Py_ssize_t count) noexcept nogil
