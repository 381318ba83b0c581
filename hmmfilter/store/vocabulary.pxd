cimport cython
from hmmfilter.base.hashing cimport Map
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.store.counts cimport Counts
from hmmfilter.text.strings cimport Strings
from hmmfilter.text.spelling cimport CLASSES, Folder, Spelling

cdef enum:
    MOST_SPEAKERS = 8

cdef struct KnownWord:
    u64 twin
    int usual, second  # its commonest tags; -1 for none
    int other_spelling  # the next word with the same folded form, or -1

cdef struct Speakers:  # the known words whose counts speak for a word of the text
    int word  # itself, or else the commonest of them; -1 if there are none
    int count
    int words[MOST_SPEAKERS]
    double seen  # how often, all together


@cython.final
cdef class Vocabulary:
    cdef Counts counts
    cdef readonly Folder folder
    cdef readonly tuple tags
    cdef Strings spellings
    cdef Map index
    cdef Buffer memory, class_memory
    cdef KnownWord* words
    cdef float* class_tags
    cdef float* class_types
    cdef double class_share[CLASSES]
    cdef double pool_up_to

    cdef int rank_tags(self, int word) except -1
    cdef int enter(self, int word, Spelling spelling) except -1
    cdef bint outranks(self, int word, int other) noexcept nogil
    cdef int find_folded(self, u64 folded) noexcept nogil
    cdef int usual_tag(self, u64 folded) noexcept nogil
    cdef int find_exact(self, Span text, Spelling spelling) noexcept nogil
    cdef Speakers speakers(self, Span text, Spelling spelling, bint caseless) noexcept nogil
    cdef void add_tags(self, const Speakers* speakers, float* row) noexcept nogil
