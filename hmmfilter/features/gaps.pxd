cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.store.grams cimport Gram, Grams
from hmmfilter.text.strings cimport Strings
from hmmfilter.text.units cimport Unit, Units

cdef enum:  # the features of a unit
    WITH_NEXT, FAMILIES, SHAPES
    ITSELF, THE_PREVIOUS, THE_NEXT  # each depends on one unit
    WITH_NEXT_SHAPE, SHAPE_WITH_NEXT, WITH_BOTH  # only where units are not whole, and so are parts of spaced words
    FINE_FEATURES

cdef enum:
    WHOLE_FEATURES = 6
    SAME_MARKS = 4  # more than any space, which is added to it
    LONGEST_WORD = 256  # units in a known word, which bounds the work at each place
    LENGTHS_KEY = 1  # the feature whose first four lanes are for unknown words of 2, 3, 4 and more units

cdef struct Match:  # a known word, over the units start:end
    int start, end
    int score
    int next  # for the search's use
    Gram* gram

cdef u32 joined(u32 a, u32 b) noexcept nogil
cdef u32 unit_key(const Unit* unit, bint exact) noexcept nogil
cdef u32 extended(u32 key, const Unit* unit, bint exact) noexcept nogil
cdef u32 word_key(const Unit* units, Py_ssize_t count, bint exact) noexcept nogil
@cython.locals(left=u32, right=u32)
cdef u32 families_key(const Unit* unit) noexcept nogil
@cython.locals(shapes=u64, repeats=u32, spaces=u32)
cdef u32 shapes_key(const Unit* unit) noexcept nogil
cdef u32 lone_key(const Unit* unit, int feature) noexcept nogil
cdef void pair_features(const Unit* units, Py_ssize_t count, u32* keys) noexcept nogil
@cython.locals(spaces=u32)
cdef void fine_features(const Unit* units, Py_ssize_t count, u32* keys) noexcept nogil
cdef void all_features(const Unit* units, Py_ssize_t count, bint whole, u32* keys) noexcept nogil
cdef Gram* list_word(Grams grams, const Unit* units, Py_ssize_t count, bint exact) except NULL nogil
@cython.locals(words=Strings)
cpdef int list_words(Grams grams, bytes rows, Units units) except -1


@cython.final
cdef class Matcher:
    cdef Buffer memory, run_memory
    cdef Match* matches
    cdef Py_ssize_t count

    @cython.locals(runs=Py_ssize_t, kept=Py_ssize_t, found=Py_ssize_t)
    cdef int grow(self, Grams grams, Units units, Gram** shortest, int length, bint exact) except -1 nogil
    cdef int find(self, Grams grams, Units units, bint exact) except -1 nogil
    cdef int add(self, int start, int end, int score) except -1 nogil
