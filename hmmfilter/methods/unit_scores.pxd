cimport cython
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.store.grams cimport LANES, Gram, Grams
from hmmfilter.text.units cimport Unit, Units

cdef enum:
    REMEMBERED_BITS = 12  # 2 to this power Surroundings are remembered

cdef struct Sums:  # of a unit's features; but its FLAGS are those of FAMILIES alone
    i16 lanes[LANES]

cdef struct Surroundings:  # all that the features FAMILIES and SHAPES see around a unit
    u64 key
    Sums sums  # of those two

@cython.locals(repeats=u32)
cdef u64 sketch(const Unit* unit) noexcept nogil
cdef u64 surroundings_key(u64 before, u64 own, u64 after, u64 beyond) noexcept nogil
cdef void add_grams(Sums* sums, Gram** grams, Py_ssize_t count, u64* spare) noexcept nogil


@cython.final
cdef class UnitScores:
    cdef Grams grams
    cdef Units units
    cdef Buffer sum_memory, feature_memory, remembered_memory
    cdef Surroundings* remembered
    cdef Sums* sums
    cdef Gram** pairs

    cdef int add_up(self) except -1 nogil
    @cython.locals(before=u64, own=u64, after=u64, beyond=u64)
    cdef void add_remembered(self, const u32* pair_keys) noexcept nogil
    cdef void take_notes(self, const Unit* unit) noexcept nogil
    cdef void study(self, const Unit* unit, Surroundings* around) noexcept nogil
