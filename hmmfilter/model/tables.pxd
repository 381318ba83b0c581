cimport cython
from hmmfilter.base.types cimport *
from hmmfilter.decode.scorer cimport Scorer
from hmmfilter.model.dictionary cimport Dictionary
from hmmfilter.model.table cimport Table
from hmmfilter.model.vocabulary cimport Vocabulary
from hmmfilter.model.weights cimport Weights


@cython.final
cdef class Tables:
    cdef readonly object model, settings
    cdef readonly Dictionary dictionary
    cdef readonly Vocabulary vocabulary
    cdef Table table, summary
    cdef Weights weights
    cdef bytes role_memory
    cdef const int* roles

    cdef void forbid(self, int tag, float* row) noexcept nogil


cdef class ModelScorer(Scorer):
    cdef Tables tables
    cdef Table table, summary
    cdef Vocabulary vocabulary

    cdef int derive_row(self, Context* context, int previous, float* row) except -1 nogil
    cdef int fill_row(self, Context* context, int previous, float* row) except -1 nogil
    cdef int plain_row(self, int tag, float* row) except -1
