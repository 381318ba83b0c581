cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.search.scorer cimport Candidate, Column, Context, Neighbour, Scorer

cdef struct State:  # a tag, and in a second-order method the tag before it
    double score  # of the best path to here, scaled so that the column's best is about 1
    const Context* context
    const float* row  # the context's for this state's previous tag; or null, until `find_rows`
    u16 tag, place
    u16 candidate
    u16 back  # the best predecessor, counted from its column's first state

cdef struct Product:  # of many probabilities: exp(log) * rest
    double log, rest

cdef union Bits:  # positive doubles order as their bits do
    double real
    i64 integer

cdef enum:
    BACK_BITS = 16  # of a cell, for the state that it came from
    ORIGIN_BITS = 29  # for that and the candidate
    MAX_STATES = 0xFFFF  # in a column
    FRACTION_BITS = 52  # of a double, below its exponent
    EXPONENT_OF_ONE = 1023
    FEW_TAGS = 40  # a column that offers all of so few is searched without a beam, to find its way round a dead end

cdef Product times(Product product, double factor) noexcept nogil
cdef const Neighbour* neighbour(const Context* context, int place) noexcept nogil
cdef double transition(const State* state, int place) noexcept nogil
cdef double aptness(const Context* context, int history) noexcept nogil


@cython.final
cdef class Lattice:
    cdef Scorer scorer
    cdef Buffer state_memory, cell_memory
    cdef State* states
    cdef Column* columns
    cdef i64* cells
    cdef Py_ssize_t count, state_room, cell_room
    cdef int cell_count, history_mask

    @cython.locals(stuck=Py_ssize_t)
    cdef int viterbi(self) except -1 nogil
    cdef int history(self, const State* state) noexcept nogil
    cdef int begin(self) except -1 nogil
    cdef Py_ssize_t advance(self, Py_ssize_t start) except -1 nogil
    cdef int make_room(self, Py_ssize_t states, Py_ssize_t cells) except -1 nogil
    cdef void enter(self, State* state, const Column* column, int k, int back) noexcept nogil
    cdef int find_row(self, State* state, const State* before) except -1 nogil
    cdef int find_rows(self) except -1 nogil
    cdef int enter_cell(self, State* state, const Column* column, i64 cell) except -1 nogil
    @cython.locals(best=i64, top=i64, cell=i64, count=int, second_order=bint)
    cdef i64 extend(self, const Column* column) except -1 nogil
    @cython.locals(least=i64, stuck=bint, kept=int)
    cdef int prune(self, Column* column, i64 top) except -1 nogil
    cdef double emission(self, Py_ssize_t i, const State* state) noexcept nogil
    cdef void trace_back(self) noexcept nogil
    cdef State* winner(self, Py_ssize_t i) noexcept nogil
    cdef double log_best(self) except? 1 nogil
    cdef Py_ssize_t predecessors(self, Py_ssize_t i, const State* state, Py_ssize_t* first) noexcept nogil
