cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memo cimport Memo
from hmmfilter.base.types cimport *
from hmmfilter.text.spelling cimport Folder, Spelling
from hmmfilter.text.strings cimport Strings


@cython.final
cdef class Expansions:
    cdef public dict table
    cdef Folder folder

    @cython.locals(start=Py_ssize_t)
    cpdef object find(self, str folded)


cdef class Expander(Memo):
    cdef Expansions expansions
    cdef Spelling spelling
    cdef Strings text
    cdef Map endings
    cdef Py_ssize_t longest_ending

    cdef int work_out(self, Span token, u32 variant, Span* answer) except -1 nogil
