cimport cython
from hmmfilter.base.memo cimport Memo
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.store.lemma_index cimport LemmaIndex, TagKeys
from hmmfilter.text.strings cimport Strings

@cython.locals(length=Py_ssize_t)
cpdef Py_ssize_t shared_length(str one, str other)
cpdef str lowered(str word)
cpdef str case_key(str word)
@cython.locals(size=Py_ssize_t)
cdef Py_ssize_t size_without(Span word, int characters) noexcept nogil


cdef class Lemmatiser(Memo):
    cdef LemmaIndex index
    cdef TagKeys tags
    cdef Strings texts
    cdef Buffer memory

    cdef int work_out(self, Span word, u32 fine_tag, Span* answer) except -1 nogil
    cdef Span known(self, Span word) noexcept nogil
    cdef str unknown(self, str word)
    @cython.locals(count=int, first=str, length=int)
    cdef str guess(self, Span word, Span lower)
    @cython.locals(count=int, digits=Py_ssize_t)
    cdef Span edited(self, Span word, Span edit)
