from hmmfilter.base.cache cimport Cache
from hmmfilter.base.types cimport *


cdef class Memo:
    cdef Cache cache

    cdef Span* get(self, Span word, u32 variant) except NULL nogil
    cdef int work_out(self, Span word, u32 variant, Span* answer) except -1 nogil
