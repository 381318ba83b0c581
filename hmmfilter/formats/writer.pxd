cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.formats.line cimport Line

cdef int SLASH, WORDS, TSV, CONLLU, JSONL

cdef u8* put(u8* at, const char* text) noexcept nogil
cdef u8* put_span(u8* at, Span span) noexcept nogil
cdef u8* put_joined(u8* at, Span word) noexcept nogil
cdef u8* put_json(u8* at, Span text) noexcept nogil
cdef u8* put_json_list(u8* at, Span* items, Py_ssize_t count) noexcept nogil
@cython.locals(rest=u64)
cdef u8* put_integer(u8* at, u64 number, int width) noexcept nogil
cdef u8* put_decimal(u8* at, double number) noexcept nogil


@cython.final
cdef class Writer:
    cdef Buffer out
    cdef Line words, tags, marks
    cdef int kind
    cdef bint xpos

    cdef u8* room(self, Py_ssize_t size) except NULL nogil
    cdef int sentence(self, Line line, Span* tags, float* confidence) except -1 nogil
    cdef u8* inline_row(self, u8* at, Line line, Span* tags) noexcept nogil
    cdef u8* tsv_rows(self, u8* at, Line line, Span* tags, float* confidence) noexcept nogil
    cdef u8* conllu_rows(self, u8* at, Line line, Span* tags) noexcept nogil
    cdef u8* json_object(self, u8* at, Line line, Span* tags, float* confidence) noexcept nogil
    cdef int score(self, Line line, double log_total) except -1 nogil
