"""Python's strings as UTF-8 that kernels can read, and back."""

from collections.abc import Iterable

from cython import cast, pointer, sizeof
from cython.cimports.cpython.unicode import PyUnicode_AsEncodedString, PyUnicode_DecodeUTF8
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.base.unicode import space_width
from cython.cimports.libc.string import memchr, memcmp

from hmmfilter.base.errors import InputError


def encoded(text: str) -> bytes:
    """As UTF-8, with the bytes that `surrogateescape` stood in for."""
    try:
        return PyUnicode_AsEncodedString(text, b"utf-8", b"surrogateescape")
    except UnicodeEncodeError as error:
        raise InputError(f"{text[error.start]!r} is half of a character; mend or remove it") from None


def decoded(text: Span) -> str:
    return PyUnicode_DecodeUTF8(cast("char*", text.text), text.size, b"surrogateescape")


def count_byte(data: bytes, byte: int) -> int:
    """As `data.count(byte)`, but in a loop that the compiler turns into vector instructions."""
    text, count = cast("char*", data), 0
    for i in range(len(data)):
        count += text[i] == byte
    return count


def same_text(one: Span, other: Span) -> bool:
    return one.size == other.size and memcmp(one.text, other.text, one.size) == 0


def trimmed(text: Span) -> Span:
    """Without white space at either end."""
    at = start = end = text.text
    while at < text.text + text.size:
        width = space_width(at)
        at += width or 1
        if not width:
            end = at
        elif start == end:
            start = end = at
    return Span(start, end - start)


class Strings:
    """`items[:count]` are the strings, and `whole` is all of them with a byte between."""

    items: pointer[Span]
    whole: Span
    count: int

    def __init__(self, strings: Iterable[str] = ()) -> None:
        self.text_memory, self.item_memory = Buffer(), Buffer()
        self.load(strings)

    def load(self, strings: Iterable[str]) -> int:
        """They are encoded all at once, which is several times quicker than one by one."""
        listed = list(strings)
        for string in listed:
            if not isinstance(string, str):
                raise TypeError(f"each of `words` must be a string, not {type(string).__name__}")
        data = encoded(" ".join(listed))
        if self.split(data + b" ", ord(" ")) != len(listed):  # some hold a space themselves, or there are none
            at, self.count = cast("const u8*", self.text_memory.data), len(listed)
            for i in range(self.count):
                self.items[i] = Span(at, len(encoded(listed[i])))
                at += self.items[i].size + 1
        self.whole = Span(cast("const u8*", self.text_memory.data), len(data))
        return 0

    def load_rows(self, rows: bytes) -> int:
        """From a model's word list, which has an LF after each word."""
        return self.split(rows, ord("\n"))

    def split(self, data: bytes, ending: int) -> int:
        """Takes the strings that each end with this byte, and returns their number."""
        self.text_memory.size, self.count = 0, count_byte(data, ending)
        self.text_memory.append(cast("char*", data), len(data))
        self.items = cast("Span*", self.item_memory.reserve(self.count * sizeof(Span)))
        at = cast("const u8*", self.text_memory.data)
        end = at + len(data)
        for i in range(self.count):
            self.items[i] = Span(at, cast("const u8*", memchr(at, ending, end - at)) - at)
            at += self.items[i].size + 1
        return self.count
