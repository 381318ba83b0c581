cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.decode.decoder cimport Decoder
from hmmfilter.decode.lattice cimport Lattice
from hmmfilter.decode.posterior cimport Posterior
from hmmfilter.model.counter cimport Counter


@cython.final
cdef class Expectation:
    cdef Decoder decoder
    cdef Lattice lattice
    cdef Posterior posterior
    cdef readonly Counter counter
    cdef object id_memory
    cdef const int* ids
    cdef double least

    @cython.locals(first=Py_ssize_t, word=int)
    cpdef double add(self, words) except? 1
    @cython.locals(first=Py_ssize_t)
    cdef int add_edge(self, Py_ssize_t i, int word, Py_ssize_t state, int following, double mass) except -1
