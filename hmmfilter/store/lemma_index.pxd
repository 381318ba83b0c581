cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.text.strings cimport Strings

cdef enum:  # what may be asked about a text, under a tag
    ITS_LEMMA, ITS_EDITS, IS_LEMMA

cdef struct TagKeys:
    u64 fine, coarse

cdef u64 key_of(int question, u64 tag, Span text) noexcept nogil


@cython.final
cdef class LemmaIndex:
    cdef Strings rows
    cdef Map places
    cdef Buffer tag_memory
    cdef TagKeys* tags

    @cython.locals(first=Py_ssize_t, last=Py_ssize_t)
    cdef int enter(self, Span row, int question) except -1
    cdef Span find(self, u64 key) noexcept nogil
