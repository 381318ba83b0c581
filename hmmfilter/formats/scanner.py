"""The start of every stream: a batch of input, handed out a sentence at a time and without the GIL."""

from typing import Any, NamedTuple

from cython import address, cast, gil, p_uchar
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.base.unicode import space_width
from cython.cimports.hmmfilter.text.sentence import Sentence
from cython.cimports.hmmfilter.text.strings import Strings
from cython.cimports.libc.string import memchr, memcpy

ONES = 0x0101010101010101


class Batch(NamedTuple):
    items: Any  # whole lines as bytes, or a list: what the reader that gets it expects
    source: str = ""
    line: int = 1  # the number of the first in its file
    number: int = 1  # and in the whole input
    size: int = 0  # bytes of input that were read for it, which decide when threads start


def skip_marks(at: p_uchar) -> p_uchar:
    """Past any byte order marks."""
    while at[0] == 0xEF and at[1] == 0xBB and at[2] == 0xBF:
        at += 3
    return at


def skip_word(at: p_uchar) -> p_uchar:
    """The next white space. Eight bytes are tested at once for one that may begin it: up to 0x20, C2, or E0 to E3."""
    bits = 0
    while True:
        memcpy(address(bits), at, 8)
        c2, e0 = bits ^ (ONES * 0xC2), (bits & (ONES * 0xFC)) ^ (ONES * 0xE0)
        found = ((bits - ONES * 0x21) & ~bits | (c2 - ONES) & ~c2 | (e0 - ONES) & ~e0) & (ONES * 0x80)
        if not found:
            at += 8
            continue
        at += ((((found ^ (found - 1)) & ONES) * ONES) >> 56) - 1  # the index of the lowest marked byte
        if at[0] == ord(" ") or space_width(at):
            return at
        at += 1


def starts_with(at: p_uchar, text: Span) -> bool:
    same = 0
    while same < text.size and at[same] == text.text[same] and at[same] != ord("\n"):
        same += 1
    return same == text.size


class BatchReader:
    """`done` counts the sentences that it has handed out of the batch that it was last fed."""

    done: int

    def feed(self, batch: Batch) -> int:
        self.batch, self.number, self.done = batch, batch.number, 0
        return 0

    def next(self, sentence: Sentence) -> int:
        """Starts the sentence anew. False after the last."""
        sentence.clear()
        if not self.read(sentence):
            return False
        sentence.number, self.done = self.number + self.done, self.done + 1
        return True

    def read(self, sentence: Sentence) -> int:
        with gil:
            raise NotImplementedError

    def restore(self, sentence: Sentence) -> int:
        """Before the sentence is written: puts back the words as the file has them, if they were read otherwise."""
        return 0

    def place(self) -> tuple[str, int]:
        """The file and line of the last sentence."""
        return self.batch.source, self.batch.line + self.done - 1


class LineReader(BatchReader):
    """Gives each line as raw text, with no words yet. The last line needs no LF."""

    def __init__(self) -> None:
        self.text = Buffer()

    def feed(self, batch: Batch) -> int:
        self.load(batch.items)
        return BatchReader.feed(self, batch)

    def load(self, data: bytes) -> int:
        self.text.size = self.done = 0
        self.text.append(cast("char*", data), len(data))
        self.text.append(cast("char*", b"\n\0\0\0\0\0\0\0\0"), 9)
        self.at = cast("u8*", self.text.data)
        self.end = self.at + len(data)
        return 0

    def read(self, sentence: Sentence) -> int:
        if self.at >= self.end:
            return False
        line_end = cast("const u8*", memchr(self.at, ord("\n"), self.end - self.at + 1))
        sentence.text, self.at = Span(self.at, line_end - self.at), line_end + 1
        return True


class Scanner(LineReader):
    """Gives each line as words, which white space or a delimiter parts."""

    def __init__(self, delimiter: str | None = None) -> None:
        LineReader.__init__(self)
        self.delimiter = Strings([delimiter or ""])

    def read(self, sentence: Sentence) -> int:
        if self.at >= self.end:
            return False
        start, sentence.spaced = skip_marks(self.at), self.delimiter.whole.size > 0
        line_end = (
            self.split_at_delimiter(start, sentence) if sentence.spaced else self.split_at_spaces(start, sentence)
        )
        sentence.text, self.at = Span(start, line_end - start), line_end + 1
        return True

    def split_at_spaces(self, at: p_uchar, sentence: Sentence) -> p_uchar:
        while True:
            end = skip_word(at)
            if end > at:
                sentence.add(at, end)
            if end[0] == ord("\n"):
                return end
            at = end + (1 if end[0] == ord(" ") else space_width(end))

    def split_at_delimiter(self, at: p_uchar, sentence: Sentence) -> p_uchar:
        """Words are trimmed, and empty ones dropped."""
        start = end = at
        while True:
            if at[0] == ord("\n") or starts_with(at, self.delimiter.whole):
                if end > start:
                    sentence.add(start, end)
                if at[0] == ord("\n"):
                    return at
                start = end = at = at + self.delimiter.whole.size
            elif space_width(at):
                at += space_width(at)
                if end == start:
                    start = end = at
            else:
                end = at = at + 1

    def split(self, lines: bytes) -> list[list[str]]:
        """The words of each line."""
        sentence, found = Sentence(), []
        self.feed(Batch(lines))
        while self.next(sentence):
            found.append(sentence.strings())
        return found
