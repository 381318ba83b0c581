cimport cython
from hmmfilter.base.cache cimport Cache
from hmmfilter.base.memory cimport Buffer
from hmmfilter.base.types cimport *
from hmmfilter.text.spelling cimport Folder, Spelling

cdef enum:  # what stands before a unit
    NO_SPACE, ONE_SPACE, WIDE_SPACE  # a word may hold one space, but never a tab, a line end or two spaces

cdef enum:  # sorts of unit
    UNCASED  # one letter of a script without capitals, such as Han, kana, Thai or Arabic
    SPELT  # a run of letters that have capitals
    FIGURE  # a run of digits
    MARK
    ALONE  # an address or an emoji, which is a word by itself

cdef enum:
    LONGEST_SCHEME = 16  # letters before :// in a URL
    LONGEST_MAILBOX = 64  # bytes before the @ of an e-mail address
    FIRST_PLANE = 0x10000
    BLANK = 0xD800  # a code that no character has
    LOOK_BYTES = 1048576  # for the Looks of longer units
    SORT_SEED = 0x40000000  # keeps the hash of a sort apart from the shapes, which also start from small numbers

cdef struct Look:  # what a unit's text says about it
    u32 folded  # the hash of its folded form
    u32 key  # the same, except that all figures of one shape and length share it
    u32 ending  # the hash of its last two characters
    u32 flags  # the Unicode properties of its first character
    u32 shape
    u32 family  # coarser than the shape: it decides with what the unit may be joined
    u8 sort
    u8 case
    u8 plain  # if it is one character: it shares no unit with a neighbour that is plain too
    u8 noted
    i16 notes[3][8]  # once `noted`: for the splitter's use

cdef struct Unit:
    Span text
    Look* look
    u8 space

cdef u32 narrowed(const u8* at, const u8* end) noexcept nogil
cdef int kind_at(const u8* at, const u8* end) except -1 nogil
cdef bint is_spelt(int kind) noexcept nogil
cdef bint is_ascii_letter(u8 byte) noexcept nogil
cdef bint is_ascii_digit(u8 byte) noexcept nogil
@cython.locals(keycap=bint)
cdef bint is_emoji(const u8* at, const u8* end) noexcept nogil
@cython.locals(www=bint, scheme=bint)
cdef const u8* url_end(const u8* at, const u8* end) noexcept nogil
cdef const u8* mail_end(const u8* at, const u8* end) noexcept nogil
cdef bint ties(int before, const u8* at, const u8* end) except -1 nogil
cdef const u8* next_grapheme(const u8* at, const u8* end) noexcept nogil
@cython.locals(percent=bint)
cdef const u8* run_end(const u8* at, const u8* end, bint whole) except NULL nogil
@cython.locals(code=u32, bits=u32, well_formed=bint)
cdef u32 wide_code(const u8* at) noexcept nogil


@cython.final
cdef class Units:
    cdef Spelling spelling
    cdef Buffer memory, text
    cdef Cache cache
    cdef void* look_memory
    cdef Look* looks
    cdef u16* numbers
    cdef Unit* items
    cdef Py_ssize_t count, characters
    cdef readonly bint whole

    @cython.locals(count=Py_ssize_t, breaks_line=bint)
    cdef const u8* scan(self, const u8* at, const u8* end, Py_ssize_t limit) except NULL nogil
    @cython.locals(code=u32, alone=bint)
    cdef int read_unit(self, const u8* at, const u8* end, Unit* unit) except -1 nogil
    @cython.locals(code=u32, script=u32)
    cdef int describe(self, Span text, bint alone, Look* look) except -1 nogil
    cpdef int load(self, str text) except -1
    cdef int load_bytes(self, bytes data) except -1
