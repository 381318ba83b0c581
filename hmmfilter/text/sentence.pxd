cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.text.strings cimport Strings

cdef enum:  # the columns of text, in the order of COLUMN_NAMES
    TAG, LEMMA, UPOS, XPOS, FEATS, COLUMNS

cdef enum:  # the marks of a word of raw text
    ENDS_SENTENCE = 1
    SPACE_AFTER = 2  # white space, or the end of the text, follows its token
    SHARES_TOKEN = 4  # it belongs to the same multiword token as the word before

cdef struct Offsets:  # in code points of the input
    Py_ssize_t start, end

cdef struct Fold:  # where a paragraph's line end was taken out
    Py_ssize_t at  # the byte of `text` that came after it
    Py_ssize_t dropped  # how many code points shorter that made the text

@cython.locals(han=bint)
cdef int character_size(const u8* at, const u8* end) noexcept nogil
cdef Py_ssize_t count_code_points(const u8* at, const u8* end) noexcept nogil


@cython.final
cdef class Sentence:
    cdef Span text
    cdef Py_ssize_t number, count, room
    cdef bint spaced, raw
    cdef Span* words
    cdef Span* tokens
    cdef u8* marks
    cdef Span* columns[COLUMNS]
    cdef u16* tags
    cdef u16* labels
    cdef float* confidence
    cdef double log_probability
    cdef list paths
    cdef object given
    cdef Strings own_words
    cdef Buffer folds, word_memory, mark_memory, offset_memory, before_memory
    cdef u32* before
    cdef Py_ssize_t dropped, folds_passed

    cdef void clear(self) noexcept nogil
    cdef int make_room(self, Py_ssize_t words) except -1 nogil
    cdef int add(self, const u8* start, const u8* end) except -1 nogil
    cpdef int load(self, words) except -1
    cdef int spell(self, words) except -1
    cdef Py_ssize_t sentence_end(self, Py_ssize_t first) noexcept nogil
    cdef Span token(self, Py_ssize_t i) noexcept nogil
    cdef int start_counting(self) except -1 nogil
    cdef Py_ssize_t offset(self, const u8* at, bint starts) noexcept nogil
    cdef Offsets* offsets(self) except NULL nogil
    cpdef list strings(self)
    cpdef list column(self, str name)


cdef class Step:
    cdef int apply(self, Sentence sentence) except -1 nogil
