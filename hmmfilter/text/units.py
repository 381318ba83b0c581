"""Cuts raw text into units, which the splitter may join into words but never cuts.

A unit is an address (a URL or an e-mail address), a run of letters that have capitals, a run of digits, or any other
grapheme. With `whole`, a run takes in both letters and digits and the marks between them: `mp3`, `3.5%`, `e-mail`.
"""

import unicodedata
import zlib

from cython import address, cast, gil, p_uchar, p_ushort, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import Cache, SharedCache
from cython.cimports.hmmfilter.base.hashing import mix
from cython.cimports.hmmfilter.base.memory import Buffer, new_table
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.base.unicode import (
    CLOSING,
    NUMERAL,
    OPENING,
    PICTURE,
    REGIONAL,
    TERMINAL,
    UNSPACED,
    decode,
    grapheme_end,
    properties,
    space_width,
)
from cython.cimports.hmmfilter.text.sentence import count_code_points
from cython.cimports.hmmfilter.text.spelling import (
    DIGIT,
    HAN,
    LETTER,
    LOWER,
    NUMBER,
    UPPER,
    Folder,
    Spelling,
    character,
)
from cython.cimports.hmmfilter.text.strings import decoded, encoded
from cython.cimports.hmmfilter.text.units import (
    ALONE,
    BLANK,
    FIGURE,
    FIRST_PLANE,
    LONGEST_MAILBOX,
    LONGEST_SCHEME,
    LOOK_BYTES,
    MARK,
    NO_SPACE,
    ONE_SPACE,
    SORT_SEED,
    SPELT,
    UNCASED,
    WIDE_SPACE,
    Look,
    Unit,
)
from cython.cimports.libc.stdlib import free
from cython.cimports.libc.string import memcmp


def narrowed(at: p_uchar, end: p_uchar) -> int:
    """The character here, with full-width ASCII narrowed; a space past the end."""
    code = cast("u32", ord(" "))
    if at < end:
        decode(at, end, address(code))
    return code - ord("！") + ord("!") if ord("！") <= code <= ord("～") else code


def kind_at(at: p_uchar, end: p_uchar) -> int:
    """That of the character here, or 0 for an emoji, which may be drawn on a digit or a letter."""
    code = narrowed(at, end)
    if code >= 0x80 and character(code).normal != code and character(code).kind != HAN:
        with gil:  # ², ① and ™ are no part of a run, whatever NFKC makes of them
            if not chr(code).isalpha():
                return 0
    return 0 if is_emoji(at, end) else character(code).kind


def is_spelt(kind: int) -> bool:
    return kind in (DIGIT, UPPER, LOWER)


def is_ascii_letter(byte: int) -> bool:
    return ord("a") <= byte <= ord("z") or ord("A") <= byte <= ord("Z")


def is_ascii_digit(byte: int) -> bool:
    return ord("0") <= byte <= ord("9")


def is_emoji(at: p_uchar, end: p_uchar) -> bool:
    if at < end and at[0] < 0x80:  # only as a keycap
        following = narrowed(at + 1, end)
        keycap = following in (0xFE0F, 0x20E3)  # "draw as an emoji", and the keycap itself
        return keycap and not is_ascii_letter(at[0])
    return properties(narrowed(at, end)) & (PICTURE | REGIONAL) != 0


def url_end(at: p_uchar, end: p_uchar) -> p_uchar:
    """`at` itself if no URL starts there. Punctuation at its end belongs to the sentence."""
    stop = at
    while stop < end and stop - at < LONGEST_SCHEME and is_ascii_letter(stop[0]):
        stop += 1
    www = stop - at == 3 and at[0] in b"wW" and at[1] in b"wW" and at[2] in b"wW" and narrowed(stop, end) == ord(".")
    scheme = at < stop <= end - 3 and memcmp(stop, b"://", 3) == 0
    if not (www or scheme):
        return at
    last, brackets = at, 0
    while stop < end and ord("!") <= stop[0] <= ord("~") and stop[0] not in b'"<>':
        if stop[0] in b"([":
            brackets += 1
        elif stop[0] in b")]":
            brackets -= 1
        if brackets < 0:
            break
        if stop[0] not in b".,;:!?'([":
            last = stop + 1
        stop += 1
    return last


def mail_end(at: p_uchar, end: p_uchar) -> p_uchar:
    """`at` itself if no e-mail address starts there."""
    stop = at
    while stop < min(end, at + LONGEST_MAILBOX) and (
        is_ascii_letter(stop[0]) or is_ascii_digit(stop[0]) or stop[0] in b"._-+"
    ):
        stop += 1
    if not at < stop < end or stop[0] != ord("@"):
        return at
    last, stop = at, stop + 1
    while stop < end:
        if is_ascii_letter(stop[0]) or is_ascii_digit(stop[0]):
            last = stop + 1
        elif stop[0] not in b".-" or last != stop:
            break
        stop += 1
    return last


def ties(before: int, at: p_uchar, end: p_uchar) -> bool:
    """Whether the mark here ties a run that ends in a character of the kind `before` to a run after it."""
    mark, following = cast("Py_UCS4", narrowed(at, end)), next_grapheme(at, end)
    after = kind_at(following, end)
    if not is_spelt(after):
        return False
    if before != DIGIT or after != DIGIT:
        return mark == "’" or at[0] in b".'-_@"
    if at[0] == ord(","):  # before exactly three digits
        digits = 0
        while digits < 4 and following + digits < end and is_ascii_digit(following[digits]):
            digits += 1
        return digits == 3
    return mark in "./·∶" or at[0] in b"-:_@"


def next_grapheme(at: p_uchar, end: p_uchar) -> p_uchar:
    if at + 1 < end and at[0] < 0x80 and at[1] < 0x80:
        return at + 1
    return grapheme_end(at, end)


def run_end(at: p_uchar, end: p_uchar, whole: bool) -> p_uchar:
    """The end of the run that starts here with a letter or a digit."""
    last = kind_at(at, end)
    at = next_grapheme(at, end)
    while at < end:
        if last != DIGIT and is_ascii_letter(at[0]) and at[1] < 0x80:  # the common case, made quick
            last, at = LOWER, at + 1
            continue
        following, kind = at, kind_at(at, end)
        if not whole:
            if not is_spelt(kind) or (kind == DIGIT) != (last == DIGIT):
                break
        elif not is_spelt(kind):
            if not ties(last, at, end):
                percent = cast("Py_UCS4", narrowed(at, end)) in "%‰"
                return next_grapheme(at, end) if percent and last == DIGIT else at
            following = next_grapheme(at, end)
            kind = kind_at(following, end)
        if (following > at or last == DIGIT) and url_end(following, end) > following:
            break
        last, at = kind, next_grapheme(following, end)
    return at


def wide_code(at: p_uchar) -> int:
    """That of the character here if it has three bytes, as those of Chinese, Japanese and Thai do; or else BLANK."""
    bits = at[0] | at[1] << 8 | at[2] << 16 | cast("u32", at[3]) << 24  # which the compiler reads at once
    code = (bits & 0x0F) << 12 | (bits >> 8 & 0x3F) << 6 | bits >> 16 & 0x3F
    well_formed = bits & 0xC0C0F0 == 0x8080E0
    return code if well_formed and code >= 0x800 else BLANK


class Units:
    """After `scan`, `items[:count]` are the units. Two blank ones stand before them, and three after.

    A character of the first plane that has been a unit by itself has the Look `looks[numbers[code]]`, so that the
    common ones lie close together. Look 0 is blank. Other units have theirs in `cache`.
    """

    items: pointer[Unit]
    looks: pointer[Look]
    numbers: p_ushort
    look_memory: p_void
    characters: int
    count: int

    def __init__(self, folder: Folder, whole: bool) -> None:
        self.spelling, self.whole, self.memory, self.text = Spelling(folder), whole, Buffer(), Buffer()
        self.cache = Cache(SharedCache(LOOK_BYTES))
        self.numbers = cast("u16*", new_table(0, FIRST_PLANE * (2 + sizeof(Look)), address(self.look_memory)))
        self.looks = cast("Look*", self.numbers + FIRST_PLANE)
        self.looks[0].sort = ALONE

    def __dealloc__(self) -> None:
        free(self.look_memory)

    def scan(self, at: p_uchar, end: p_uchar, limit: int) -> p_uchar:
        """Reads up to `limit` units, and returns where it stopped."""
        self.cache.renew()
        limit, looks, numbers = min(limit, end - at), self.looks, self.numbers
        self.items = units = cast("Unit*", self.memory.reserve((limit + 5) * sizeof(Unit))) + 2
        count, space = 0, cast("int", WIDE_SPACE)
        while at < end and count < limit:
            look = looks + numbers[wide_code(at)]
            while look.plain and end - at >= 6 and count < limit:  # the common case in Chinese, made quick
                following = looks + numbers[wide_code(at + 3)]
                if not following.plain:
                    break
                units[count] = Unit(Span(at, 3), look, space)
                at, count, space, look = at + 3, count + 1, NO_SPACE, following
            if count == limit:
                break
            unit = units + count
            width = space_width(at)
            if width:
                breaks_line = at[0] < ord(" ") or cast("Py_UCS4", narrowed(at, end)) in "\x85\u2028\u2029"
                space = ONE_SPACE if space == NO_SPACE and not breaks_line else WIDE_SPACE
                at += width
                continue
            self.read_unit(at, end, unit)
            unit.space = space
            at, count, space = at + unit.text.size, count + 1, NO_SPACE
        self.count = count
        blank = Unit(Span(at, 0), looks, WIDE_SPACE)
        (units - 2)[0] = (units - 1)[0] = units[count] = units[count + 1] = units[count + 2] = blank
        return at

    def read_unit(self, at: p_uchar, end: p_uchar, unit: pointer[Unit]) -> int:
        """Fills in its text and its look."""
        code = 0
        size = decode(at, end, address(code))
        own = self.looks + self.numbers[code if code < FIRST_PLANE else BLANK]
        stop, alone = at, False
        if own.shape and own.sort in (UNCASED, MARK):
            stop = next_grapheme(at, end)
            alone = stop > at + size and is_emoji(at, end)
        elif is_spelt(kind_at(at, end)):
            stop = max(url_end(at, end), at if self.whole else mail_end(at, end))
            alone = stop > at
            stop = next_grapheme(stop - 1, end) if alone else run_end(at, end, self.whole)
        else:
            stop, alone = next_grapheme(at, end), is_emoji(at, end)
        unit.text = Span(at, stop - at)
        if stop == at + size and code < FIRST_PLANE:
            if not own.shape:
                own = self.looks + self.characters + 1
                self.describe(unit.text, alone, own)
                self.numbers[code] = self.characters = self.characters + 1
            unit.look = own
            return 0
        unit.look = cast("Look*", self.cache.find(unit.text, alone))
        if not unit.look:
            unit.look = cast("Look*", self.cache.new_item(unit.text, alone, sizeof(Look)))
            self.describe(unit.text, alone, unit.look)
            self.cache.publish(unit.look)
        return 0

    def describe(self, text: Span, alone: bool, look: pointer[Look]) -> int:
        self.spelling.read(text, False)
        code = 0
        decode(text.text, text.text + text.size, address(code))
        kind, size = kind_at(text.text, text.text + text.size), self.spelling.size
        look.folded = look.key = self.spelling.folded
        look.ending = self.spelling.part(max(size - 2, 0), size)
        look.flags, look.case, shape = properties(code), self.spelling.case, self.spelling.shape
        if alone:
            look.sort, look.key = ALONE, mix(mix(SORT_SEED, ALONE), is_spelt(kind))
            family = shape = look.key
        elif self.spelling.word_class == NUMBER and kind == DIGIT:
            look.sort, family, shape = FIGURE, shape, mix(shape, min(size, 5))
            look.key = shape if size > 1 else look.key
        elif is_spelt(kind):
            look.sort, family, shape = SPELT, mix(SORT_SEED, SPELT), mix(shape, min(size, 3))
        elif kind in (HAN, LETTER):
            script = HAN
            if kind == LETTER:
                with gil:
                    script = zlib.crc32(unicodedata.name(chr(code), "?").split()[0].encode())  # HIRAGANA, THAI
            look.sort, family = UNCASED, mix(SORT_SEED, UNCASED)
            shape = mix(script, look.flags & NUMERAL)
        else:
            look.sort, family = MARK, shape
        joining = look.flags & ~(UNSPACED | NUMERAL | TERMINAL | OPENING | CLOSING)
        look.plain = not joining and look.sort in (UNCASED, MARK)
        look.shape, look.family, look.noted = cast("u32", shape) or 1, family, False
        return 0

    def load(self, text: str) -> int:
        return self.load_bytes(encoded(text))

    def load_bytes(self, data: bytes) -> int:
        self.text.size = 0
        self.text.append(cast("char*", data), len(data) + 1)
        start = cast("const u8*", self.text.data)
        self.scan(start, start + len(data), len(data))
        return 0

    def split(self, text: str) -> list[str]:
        self.load(text)
        return [decoded(self.items[i].text) for i in range(self.count)]

    def starts(self, text: str) -> dict[int, int]:
        """Each unit's number, by the offset of its first character."""
        self.load(text)
        at, offset, found = cast("const u8*", self.text.data), cast("Py_ssize_t", 0), {}
        for i in range(self.count):
            offset += count_code_points(at, self.items[i].text.text)
            found[offset], at = i, self.items[i].text.text
        return found
