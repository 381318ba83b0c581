cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line

cdef u64 PREFIX, WORD
cdef Py_ssize_t LONGEST


@cython.final
cdef class Dictionary:
    cdef Map index

    @cython.locals(key=u64)
    cdef Match* match(self, Line line, Buffer memory) except NULL nogil
