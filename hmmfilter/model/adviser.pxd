cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.decode.lattice cimport Lattice
from hmmfilter.decode.posterior cimport Posterior
from hmmfilter.formats.line cimport Line
from hmmfilter.model.hmm cimport HmmScorer

cdef void follow(const Advice* advice, float* scores) noexcept nogil


@cython.final
cdef class Adviser:
    cdef HmmScorer scorer
    cdef Lattice lattice
    cdef Posterior posterior
    cdef Buffer memory
    cdef float weight, floor

    cdef Advice* advise(self, Line line) except? NULL nogil
    cdef void rank(self, Advice* advice, int tag, float probability) noexcept nogil
