cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.decode.scorer cimport Scorer


@cython.final
cdef class Lattice:
    cdef Scorer scorer
    cdef Buffer state_memory, cell_memory
    cdef State* states
    cdef Token* tokens
    cdef i64* cells
    cdef Py_ssize_t count, state_room, cell_room
    cdef int cell_count

    @cython.locals(column=Py_ssize_t)
    cdef int viterbi(self) except -1 nogil
    cdef Py_ssize_t advance(self, Py_ssize_t start) except -1 nogil
    cdef int begin(self) except -1 nogil
    cdef int make_room(self, Py_ssize_t states, Py_ssize_t cells) except -1 nogil
    cdef int enter(self, State* state, Token* token, int k, State* before, int back) except -1 nogil
    cdef int pass_through(self, Token* token) except -1 nogil
    @cython.locals(best=i64, top=i64, cell=i64)
    cdef i64 extend(self, Token* token) except -1 nogil
    @cython.locals(least=i64, stuck=bint, kept=int, groups=int)
    cdef int prune(self, Token* token, i64 top) except -1 nogil
    cdef void trace_back(self) noexcept nogil
    cdef State* winner(self, Py_ssize_t i) noexcept nogil
    cdef double transition(self, const State* before, const State* state) noexcept nogil
    cdef Py_ssize_t predecessors(self, Py_ssize_t i, const State* state, Py_ssize_t* first) noexcept nogil
