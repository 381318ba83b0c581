cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.decode.decoder cimport Decoder
from hmmfilter.formats.line cimport Line
from hmmfilter.formats.writer cimport Writer
from hmmfilter.model.dictionary cimport Dictionary


@cython.final
cdef class Splitter:
    cdef Dictionary terms
    cdef Line line, units, words
    cdef Writer writer
    cdef Buffer match_memory
    cdef u16 labels[4]

    cdef int split_line(self, Decoder decoder) except -1 nogil
    @cython.locals(i=Py_ssize_t)
    cdef int split(self, Decoder decoder, Span text) except -1 nogil
    @cython.locals(i=Py_ssize_t)
    cdef int keep_terms(self, Decoder decoder, Match* matches) except -1 nogil
    cpdef bytes split_block(self, Decoder decoder, bytes block)
    cpdef list split_text(self, Decoder decoder, str text)
