cimport cython
from hmmfilter.base.keytable cimport Item, KeyTable
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cdef enum:  # what a feature of a unit says
    BEFORE  # for a cut before the unit
    AFTER  # for a cut after it
    NEXT  # for a cut after the next one
    SINGLE  # for its being a word by itself
    FIRST  # for its beginning an unknown word
    LAST  # for its ending one
    WORD  # if the feature is a known word: for that word
    FLAGS
    LANES

cdef enum:
    WORD_STEP = 3  # what one counts for in the lane WORD, whose weights are larger than the others

cdef enum:  # flags
    IS_WORD = 1
    IS_PREFIX = 2  # a longer word begins with it
    MAY_JOIN = 4  # for two families of units: an unknown word may hold them side by side
    OFTEN_LOWER = 8  # for a unit: the corpus often writes it in lower case
    OFTEN_UPPER = 16  # and often with a capital, inside a sentence

cdef struct Gram:  # an Item
    u32 key
    i8 lanes[LANES]
    u32 unused


@cython.final
cdef class Grams(KeyTable):
    cdef Gram* find(self, u32 key) noexcept nogil
    cdef void find_all(self, const u32* keys, Py_ssize_t count, Gram** found) noexcept nogil
    cdef Gram* insert(self, u32 key) except NULL nogil
    cdef Py_ssize_t number(self, const Gram* gram) noexcept nogil
    @cython.locals(key=u32, at=Py_ssize_t)
    cdef int read(self, columns) except -1
    @cython.locals(gaps=Buffer, sizes=Buffer, lanes=Buffer, values=Buffer, last=u32)
    cpdef object columns(self)
