cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line
from hmmfilter.model.vocabulary cimport Vocabulary


@cython.final
cdef class Restrictions:
    cdef readonly tuple labels
    cdef readonly object respelled, doubted
    cdef Line label_text, rule_text
    cdef Map words
    cdef Buffer choice_memory, label_memory
    cdef Choice* choices
    cdef Rule* rules
    cdef int rule_count
    cdef bint empty

    @cython.locals(line=Line)
    cdef int add_words(self, bytes words, bytes choices, int offset, int count) except -1
    @cython.locals(number=int)
    cdef list doubt(self, Vocabulary vocabulary, int count)
