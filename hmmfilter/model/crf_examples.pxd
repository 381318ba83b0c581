cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line
from hmmfilter.model.dictionary cimport Dictionary
from hmmfilter.model.window cimport Window


@cython.final
cdef class Examples:
    cdef Buffer keys, word_memory, example_memory, profile_memory, match_memory
    cdef Line line
    cdef readonly list sentences
    cdef dict tag_ids, known
    cdef Window window
    cdef Dictionary dictionary

    cdef Py_ssize_t word_number(self, str word, Span text) except -1
    cdef int add(self, list words, list tags) except -1
    cdef Example* at(self, Py_ssize_t example) noexcept nogil
    cdef int gather(self, Py_ssize_t example, u64* keys) noexcept nogil
