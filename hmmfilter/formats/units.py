"""Cuts text without spaces into units, which a segmenter may join but never splits.

A unit is a URL, a run of cased letters and digits (`3.5%`, `e-mail`, `a@b.org`), or one character with its accents,
emoji modifiers and whatever zero-width joiners tie to it.
"""

from cython import address, cast, p_uchar
from cython.cimports.hmmfilter.base.spelling import decode, kind_of
from cython.cimports.hmmfilter.base.types import ACCENT, DIGIT, LOWER, Span
from cython.cimports.hmmfilter.formats.line import Line, starts_with
from cython.cimports.libc.string import strchr


def peek(at: p_uchar, end: p_uchar) -> int:
    """The character here, with full-width ASCII narrowed; a space past the end."""
    code = 32
    if at < end:
        decode(at, end, address(code))
    return code - 0xFEE0 if 0xFF01 <= code <= 0xFF5E else code


def skip(at: p_uchar, end: p_uchar) -> p_uchar:
    code = 0
    return at + decode(at, end, address(code)) if at < end else at


def spelled(code: int) -> bool:
    return DIGIT <= kind_of(code) <= LOWER


def attached(code: int) -> bool:
    """Accents, variation selectors, keycaps, joiners, skin tones and flags' tags."""
    return (
        code in (0x200C, 0x200D) or 0x1F3FB <= code <= 0x1F3FF or code >> 7 == 0xE0000 >> 7 or kind_of(code) == ACCENT
    )


def url_end(at: p_uchar, end: p_uchar) -> p_uchar:
    """`at` itself if no URL starts there. Punctuation at its end belongs to the sentence."""
    stop = at
    while stop < end and stop - at < 16 and 97 <= stop[0] | 32 <= 122:
        stop += 1
    www = stop - at == 3 and at[0] | 32 == at[1] | 32 == at[2] | 32 == 119 and stop < end and stop[0] == 46
    if not (www or (at < stop < end and starts_with(stop, cast("u8*", b"://"), 3))):
        return at
    last, brackets = at, 0
    while stop < end and 32 < stop[0] < 127 and not strchr(b'"<>', stop[0]):
        brackets += 1 if stop[0] == 40 else -1 if stop[0] == 41 else 0
        if brackets < 0:
            break
        stop += 1
        last = last if strchr(b".,;:!?'(", (stop - 1)[0]) else stop
    return last


def joins(before: int, at: p_uchar, end: p_uchar) -> bool:
    """Whether the mark here ties the run before it to one after it."""
    mark, following = peek(at, end), skip(at, end)
    after = peek(following, end)
    if not spelled(after):
        return False
    if kind_of(before) != DIGIT or kind_of(after) != DIGIT:
        return mark == 0x2019 or (at[0] < 128 and mark in (46, 39, 45, 95, 64))  # . ' - _ @
    if at[0] == 44:  # a comma before exactly three digits
        digits = 0
        while digits < 4 and following + digits < end and 48 <= following[digits] <= 57:
            digits += 1
        return digits == 3
    return mark in (46, 47, 0xB7, 0x2236) or at[0] in (45, 58, 95, 64)  # . / · ∶ and half-width - : _ @


def unit_end(at: p_uchar, end: p_uchar) -> p_uchar:
    if at[0] < 128 and url_end(at, end) > at:
        return url_end(at, end)
    last = peek(at, end)
    at = skip(at, end)
    if 0x1F1E6 <= last <= 0x1F1FF and 0x1F1E6 <= peek(at, end) <= 0x1F1FF:  # a flag is two regional letters
        at = skip(at, end)
    while at < end and not 0xE4 <= at[0] <= 0xE9:  # a common Chinese character ends any unit
        code = peek(at, end)
        if attached(code):
            at = skip(at, end)
            at = skip(at, end) if code == 0x200D else at
        elif spelled(last) and (spelled(code) or joins(last, at, end)):
            following = at if spelled(code) else skip(at, end)
            if (following > at or kind_of(last) == DIGIT) and url_end(following, end) > following:
                break
            last, at = peek(following, end), skip(following, end)
        else:
            return skip(at, end) if code in (37, 0x2030) and kind_of(last) == DIGIT else at  # % ‰
    return at


def stands_alone(unit: Span) -> bool:
    """A URL or an emoji is a word by itself, whatever a corpus that has none may suggest."""
    if 0xE3 <= unit.text[0] <= 0xEF:
        return False
    end = unit.text + unit.size
    code = peek(unit.text, end)
    return 0x2600 <= code < 0x27C0 or 0x1F000 <= code < 0x1FB00 or url_end(unit.text, end) > unit.text


def split_units(text: Span, units: Line) -> int:
    at, end = text.text, text.text + text.size
    units.count = 0
    while at < end:
        chinese = 0xE4 <= at[0] <= 0xE9 and at + 3 < end and 0xE4 <= at[3] <= 0xE9  # the common case, at once
        stop = at + 3 if chinese else unit_end(at, end)
        units.add(at, stop)
        at = stop
    return 0


def labelled_units(words: list[str]) -> tuple[list[str], list[str]]:
    """A segmented sentence as its units, each labelled B, M or E for its place in a word, or S if it is one."""
    line, units = Line(), Line()
    line.load([piece for word in words for piece in word.split()])
    texts: list[str] = []
    labels: list[str] = []
    for i in range(line.count):
        split_units(line.words[i], units)
        texts += units.strings()
        labels += "S" if units.count == 1 else "B" + "M" * (units.count - 2) + "E"
    return texts, labels
