cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.search.lattice cimport Lattice

cdef struct Flow:  # forward-backward's numbers for one state
    double forward  # the sum over all paths to here, times a factor that its column shares
    double inflow  # sum over predecessors of forward * transition; 0 if there is only one
    double posterior
    u16 first  # of its group, counted from its column's first state
    u16 end  # likewise, in the group's first state


@cython.final
cdef class Posterior:
    cdef Lattice lattice
    cdef Buffer memory
    cdef Flow* flows
    cdef double log_factor, total

    cdef int forward(self) except -1 nogil
    cdef double gain(self, Py_ssize_t u, Py_ssize_t before) noexcept nogil
    @cython.locals(first=Py_ssize_t, history=int, last_history=int)
    cdef void mark_groups(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef double log_sum(self) except? 1 nogil
    cdef void backward(self) noexcept nogil
    cdef double share(self, Py_ssize_t before, Py_ssize_t state) noexcept nogil
    cdef double confidence(self, Py_ssize_t i, double temperature) noexcept nogil
