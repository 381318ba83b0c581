cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.decode.lattice cimport Lattice
from hmmfilter.decode.posterior cimport Posterior
from hmmfilter.decode.restrictor cimport Restrictor
from hmmfilter.decode.scorer cimport Scorer
from hmmfilter.formats.line cimport Line
from hmmfilter.formats.writer cimport Writer


@cython.final
cdef class Decoder:
    cdef Scorer scorer
    cdef Restrictor restrictor
    cdef Lattice lattice
    cdef Posterior posterior
    cdef Line line
    cdef tuple labels
    cdef Buffer tag_memory, confidence_memory

    cdef int decode(self, Line line) except -1 nogil
    cdef int search(self, Line line) except -1 nogil
    cdef Py_ssize_t mend(self, Line line, Py_ssize_t column) except -1 nogil
    cdef int label(self, Py_ssize_t i) noexcept nogil
    @cython.locals(known=bint)
    cdef float* confidences(self) except NULL nogil
    cdef double total(self) except? 1 nogil
    cdef int write(self, Line line, Writer writer, bint confidence) except -1 nogil
    cpdef bytes tag_block(self, bytes block, Line line, Writer writer, bint confidence)
    cpdef bytes score_block(self, bytes block, Line line, Writer writer)
    cpdef bytes tag_batch(self, list sentences, Writer writer, bint confidence)
    cpdef int load(self, words) except -1
    cpdef list tags(self, words)
    cpdef list pairs(self, words)
