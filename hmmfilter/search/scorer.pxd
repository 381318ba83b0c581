cimport cython
from hmmfilter.base.cache cimport Cache
from hmmfilter.base.memory cimport Arena, Buffer
from hmmfilter.base.types cimport *

cdef struct Neighbour:  # what a context adds for another tag that its word was seen beside
    float before  # when that tag comes before: emission = the candidate's weight * (the context's `before` + this)
    float after  # when it comes after: transition = the context's rest * its row's + this

cdef struct Context:  # a tag, or a frequent word under a tag: what transitions are conditioned on
    const float* before  # by previous tag, and only [0] in a first-order method. Contexts may share them
    float** rows  # likewise; null until derived
    Neighbour* neighbours  # the first is for all other tags, and adds nothing
    float rest
    u16 tag
    u16 place  # of the tag in the arrays here, where a method may put common tags first
    u16 numbers[1]  # for each tag, that of its neighbour

cdef struct Candidate:
    Context* context
    float weight
    u16 tag
    u16 label  # what is written: the tag, or a lexicon's tag that the model lacks

cdef struct Entry:  # all that a word's own spelling and counts decide, cached
    int word  # in the vocabulary, or -1
    int listed  # the choice that a lexicon gives it, or NO_CHOICE, or NOT_ASKED
    u16 count
    u16 case  # for the method's own use
    int rule  # the first whose pattern it matches, or NO_CHOICE, or NOT_ASKED
    Candidate candidates[1]  # `count` of them, in tag order

cdef struct Column:  # of the lattice: one word
    Entry* entry
    Candidate* candidates
    Py_ssize_t first  # its first state
    int choice  # the lexicon entry or rule that narrowed its candidates, or NO_CHOICE
    u16 count
    u16 best  # the winning path's state, counted from `first`

cdef enum:
    NO_CHOICE = -1
    NOT_ASKED = -2

cdef float FORBIDDEN
cdef float ONE


cdef class Scorer:
    cdef int tags, history_mask, beam
    cdef double temperature
    cdef bint constrained
    cdef Py_ssize_t count
    cdef Cache cache
    cdef Arena scratch
    cdef Buffer column_memory, variant_memory
    cdef Column* columns
    cdef u32* variants
    cdef Candidate boundary

    cdef int start(self, Py_ssize_t count) except -1 nogil
    cdef int read(self, const Span* words, Py_ssize_t count, const u32* hints) except -1 nogil
    cdef int look_up(self, const Span* words) except -1 nogil
    cdef Entry* entry(self, Span word, u32 variant) except NULL nogil
    cdef Entry* new_entry(self, Span text, u32 variant, int word, int count, Py_ssize_t extra) except NULL nogil
    cdef Context* context(self, int tag) except NULL nogil
    cdef Context* blank(self, int tag, int neighbours, Arena arena) except NULL nogil
    cdef int set_candidate(self, Candidate* candidate, int tag, double weight) except -1 nogil

    cdef Entry* describe(self, Span word, u32 variant) except NULL nogil
    cdef Context* new_context(self, int tag) except NULL nogil
    cdef float* new_row(self, Context* context, int previous) except NULL nogil
    cdef double scale(self, int tag) noexcept nogil
    cdef double log_spelling(self, Span word, Py_ssize_t column) except? 1 nogil
    cdef list evidence(self, Span word, Py_ssize_t column, int tag)
