cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *

cdef enum:  # kinds of character; saved weights depend on these numbers
    SYMBOL = 1, DIGIT, UPPER, LOWER, HAN, LETTER, ACCENT, KINDS

cdef enum:  # classes of word: the last that one of its characters belongs to
    MARKS, NUMBER, LATIN, OTHER, CHINESE, CLASSES

cdef enum:  # what a word's letters say about case
    HAS_UPPER = 1
    HAS_LOWER = 2
    STARTS_UPPER = 4
    STARTS_LOWER = 8

cdef enum:
    DROPPED = 0x7FFFFFFF  # in a Folder's maps
    NORMAL_PIECE = 256  # characters that are normalised at once, since sorting a long run of accents is quadratic

cdef struct Character:
    u32 normal  # under NFKC
    u32 lower  # of that; `_` for white space
    u8 kind  # of that; 0 until the character has been studied
    u8 intricate  # NFKC makes it several characters, or may join it to the one before

cdef Character* CHARACTERS

cdef int study(u32 code) except -1 with gil
cdef const Character* character(u32 code) except NULL nogil


@cython.final
cdef class Folder:
    cdef Buffer twin_memory, case_memory
    cdef u32* twins
    cdef u32* cases
    cdef u32 twin_limit, case_limit

    @cython.locals(table="u32*")
    cdef u32 fill(self, Buffer memory, str letters, str replacements, str dropped) except 0


@cython.final
cdef class Spelling:
    cdef Folder folder
    cdef Buffer memory
    cdef u32* letters
    cdef Py_ssize_t size
    cdef u64 twin, folded, shape
    cdef int word_class, case

    @cython.locals(code=u32, intricate=bint)
    cdef int read(self, Span word, bint caseless) except -1 nogil
    cdef int normalise(self) except -1 with gil
    cdef int set_letters(self, str text) except -1
    @cython.locals(last=u32, symbol=u32, size=Py_ssize_t, kind=int, latin=bint)
    cdef int fold(self, bint caseless) except -1 nogil
    @cython.locals(key=u64)
    cdef u64 part(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
    cdef str text(self, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(text=bytes)
    cpdef int load(self, str word) except -1
