"""Every output format. Each `put` writes at a position and returns the position after it."""

from cython import cast, p_char, p_float, p_uchar, pointer
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.formats.line import Line, space_width
from cython.cimports.libc.string import memcpy, strlen

FORMATS = ("slash", "words", "tsv", "conllu", "jsonl")
SLASH, WORDS, TSV, CONLLU, JSONL = range(5)


def put(at: p_uchar, text: p_char) -> p_uchar:
    memcpy(at, text, strlen(text))
    return at + strlen(text)


def put_span(at: p_uchar, span: Span) -> p_uchar:
    if span.size <= 16:
        memcpy(at, span.text, 16)  # one instruction; the excess lies in both buffers' padding
    else:
        memcpy(at, span.text, span.size)
    return at + span.size


def put_joined(at: p_uchar, word: Span) -> p_uchar:
    """The word with `_` for each space in it."""
    i = cast("Py_ssize_t", 0)
    while i < word.size:
        width = space_width(word.text + i)
        at[0] = 95 if width else word.text[i]
        at += 1
        i += max(width, 1)
    return at


def put_json(at: p_uchar, text: Span) -> p_uchar:
    digits = cast("const char*", b"0123456789abcdef")
    at = put(at, b'"')
    for i in range(text.size):
        byte = text.text[i]
        if byte < 32:
            at = put(at, b"\\u00")
            at[0] = digits[byte >> 4]
            at += 1
            byte = digits[byte & 15]
        elif byte in (34, 92):
            at = put(at, b"\\")
        at[0] = byte
        at += 1
    return put(at, b'"')


def put_json_list(at: p_uchar, items: pointer[Span], count: int) -> p_uchar:
    at = put(at, b"[")
    for i in range(count):
        at = put_json(put(at, b", ") if i else at, items[i])
    return put(at, b"]")


def put_integer(at: p_uchar, number: int, width: int) -> p_uchar:
    """In at least `width` digits."""
    rest, digits = number, 0
    while rest or digits < width:
        rest //= 10
        digits += 1
    for i in range(digits - 1, -1, -1):
        at[i] = 48 + number % 10
        number //= 10
    return at + digits


def put_decimal(at: p_uchar, number: float) -> p_uchar:
    """To four places, in any locale."""
    scaled = cast("u64", abs(number) * 10000 + 0.5)
    if number < 0 and scaled:
        at = put(at, b"-")
    return put_integer(put(put_integer(at, scaled // 10000, 1), b"."), scaled % 10000, 4)


class Writer:
    """Gathers sentences in `out`. Whether the format can hold their words and tags is the caller's concern."""

    def __init__(self, format: str, separator: str = "/", column: str = "upos") -> None:
        self.kind = FORMATS.index(format)
        self.xpos = column == "xpos"
        self.out, self.words, self.tags, self.marks = Buffer(), Line(), Line(), Line()
        self.marks.load([separator])

    def format(self, words: list[str], tags: list[str]) -> bytes:
        self.words.load(words)
        self.tags.load(tags)
        if self.kind != WORDS and self.words.count != self.tags.count:
            raise ValueError("each word needs one tag")
        self.sentence(self.words, self.tags.words if self.kind != WORDS else self.words.words, cast("float*", 0))
        return bytes(self.out.take())

    def room(self, size: int) -> p_uchar:
        return cast("u8*", self.out.reserve(self.out.size + size + 64)) + self.out.size

    def sentence(self, line: Line, tags: pointer[Span], confidence: p_float) -> int:
        size = line.count * (48 + self.marks.text.size)
        for i in range(line.count):
            size += line.words[i].size + tags[i].size
        at = self.room(6 * size if self.kind == JSONL else size)
        if self.kind == TSV:
            at = self.tsv_rows(at, line, tags, confidence)
        elif self.kind == CONLLU:
            at = self.conllu_rows(at, line, tags)
        elif self.kind == JSONL:
            at = self.json_object(at, line, tags, confidence)
        else:
            at = self.inline_row(at, line, tags)
        self.out.size = put(at, b"\n") - cast("u8*", self.out.data)
        return 0

    def inline_row(self, at: p_uchar, line: Line, tags: pointer[Span]) -> p_uchar:
        words, separator, spaced = line.words, self.marks.words[0], line.spaced
        for i in range(line.count):
            at = put_joined(at, words[i]) if spaced else put_span(at, words[i])
            if self.kind == SLASH:
                at = put_span(put_span(at, separator), tags[i])
            at = put(at, b" ")
        return at - (line.count > 0)

    def tsv_rows(self, at: p_uchar, line: Line, tags: pointer[Span], confidence: p_float) -> p_uchar:
        for i in range(line.count):
            at = put_span(put(put_span(at, line.words[i]), b"\t"), tags[i])
            if confidence:
                at = put_decimal(put(at, b"\t"), confidence[i])
            at = put(at, b"\n")
        return at

    def conllu_rows(self, at: p_uchar, line: Line, tags: pointer[Span]) -> p_uchar:
        for i in range(line.count):
            at = put(put_span(put(put_integer(at, i + 1, 1), b"\t"), line.words[i]), b"\t_\t")
            at = put_span(put(at, b"_\t"), tags[i]) if self.xpos else put(put_span(at, tags[i]), b"\t_")
            at = put(at, b"\t_\t_\t_\t_\t_\n")
        return at

    def json_object(self, at: p_uchar, line: Line, tags: pointer[Span], confidence: p_float) -> p_uchar:
        at = put_json_list(put(at, b'{"words": '), line.words, line.count)
        at = put_json_list(put(at, b', "tags": '), tags, line.count)
        if confidence:
            at = put(at, b', "confidence": [')
            for i in range(line.count):
                at = put_decimal(put(at, b", ") if i else at, confidence[i])
            at = put(at, b"]")
        return put(at, b"}")

    def score(self, line: Line, log_total: float) -> int:
        """The line after its log probability, in all and per word."""
        at = put(put_decimal(self.room(line.whole.size), log_total), b"\t")
        at = put(put_decimal(at, log_total / max(line.count, 1)), b"\t")
        self.out.size = put(put_span(at, line.whole), b"\n") - cast("u8*", self.out.data)
        return 0
