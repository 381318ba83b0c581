cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.decode.decoder cimport Decoder
from hmmfilter.decode.lattice cimport Lattice


@cython.final
cdef class Trace:
    cdef Decoder decoder
    cdef Lattice lattice

    cdef object label(self, Py_ssize_t i, const State* state)
    cdef object step(self, Py_ssize_t i, const State* state, double before)
    cdef list options(self, Py_ssize_t i, list scores)
