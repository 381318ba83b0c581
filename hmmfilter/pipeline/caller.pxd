cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.formats.scanner cimport LineReader
from hmmfilter.pipeline.word cimport Word
from hmmfilter.pipeline.worker cimport Steps
from hmmfilter.text.sentence cimport Offsets, Sentence

cdef object cell(const Span* column, Py_ssize_t i)


@cython.final
cdef class Caller:
    cdef Sentence sentence
    cdef LineReader reader
    cdef Steps steps
    cdef object text
    cdef tuple labels
    cdef readonly object decoder
    cdef Py_ssize_t line_start

    cpdef int load(self, words) except -1
    @cython.locals(data=bytes)
    cdef int feed(self, text) except -1
    cdef bint next_line(self) except -1
    @cython.locals(words=list, line=list)
    cpdef list segment(self, text)
    cdef object spelt(self, Py_ssize_t i, const Offsets* offsets)
    @cython.locals(word=Word)
    cdef Word word(self, Py_ssize_t i, const Offsets* offsets)
