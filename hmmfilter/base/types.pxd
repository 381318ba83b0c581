# The C types that every kernel uses.

from libc.stdint cimport int8_t, int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int8_t i8
ctypedef int16_t i16
ctypedef int64_t i64

cdef extern from *:  # setup.py defines these for each compiler
    void prefetch(const void* address) noexcept nogil  # asks the processor to start loading some memory
    int lowest_bit(u64 bits) noexcept nogil  # the place of the lowest that is set
    void finish_writes() noexcept nogil  # other threads see every write before this call before any after it

cdef struct Span:  # UTF-8 text that something else owns, with at least 32 readable bytes after it
    const u8* text
    Py_ssize_t size
