cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.decode.scorer cimport Scorer
from hmmfilter.formats.line cimport Line
from hmmfilter.model.restrictions cimport Restrictions

cdef bint same(const u8* text, Span part) noexcept nogil
cdef bint fits(const Rule* rule, Span word) noexcept nogil
cdef bint stands_at(Line line, Py_ssize_t i, Span word) noexcept nogil


@cython.final
cdef class Restrictor:
    cdef Restrictions given
    cdef Scorer scorer

    cdef int apply(self, Line line) except -1 nogil
    cdef void search(self, Entry* entry, Span word) noexcept nogil
    cdef int choice_at(self, Line line, Py_ssize_t i) noexcept nogil
    cdef int widen(self, Token* token) except -1 nogil
    cdef int restrict(self, Token* token, const u16* labels, int count, double floor) except -1 nogil
    cdef Candidate* stand_in(self, Token* token, const u16* labels, int count) noexcept nogil
