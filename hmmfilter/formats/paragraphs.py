"""Raw text in which a blank line ends a paragraph, and other line ends are soft."""

from collections.abc import Iterable, Iterator

from cython import cast, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.formats.scanner import BatchReader
from cython.cimports.hmmfilter.text.sentence import Fold, Sentence
from cython.cimports.hmmfilter.text.strings import encoded

from hmmfilter.base.errors import input_error
from hmmfilter.formats.scanner import Batch
from hmmfilter.formats.source import BOM, LINE_LIMIT, Block
from hmmfilter.text.spacing import is_unspaced


def paragraph_batches(blocks: Iterable[Block]) -> Iterator[Batch]:
    """A paragraph, as its lines, is passed on as soon as its blank line has come, or its file has ended."""
    lines: list[str] = []
    number, size = 1, 0
    for block in blocks:
        done = []
        if block.line == 1 and lines:
            done, lines = [lines], []
        for line in block.data.decode("utf-8", "surrogateescape").removesuffix("\n").split("\n"):
            if line.lstrip(BOM).strip():
                lines.append(line)
            elif lines:
                done.append(lines)
                lines = []
        size = len(block.data) if done or not lines else size + len(block.data)
        if done:
            yield Batch(done, block.source, block.line, number, len(block.data))
            number += len(done)
        if size > LINE_LIMIT:
            raise input_error(
                block.source, block.line, f"the paragraph is over the limit of {LINE_LIMIT >> 20} MiB; split it up"
            )
    if lines:
        yield Batch([lines], block.source, block.line, number)


class ParagraphReader(BatchReader):
    """A line end, with the white space around it, becomes a space, or nothing beside a script without spaces."""

    def __init__(self) -> None:
        self.text = Buffer()

    def read(self, sentence: Sentence) -> int:
        return self.join(sentence)

    def join(self, sentence: Sentence) -> int:
        if self.done == len(self.batch.items):
            return False
        lines, last = self.batch.items[self.done], ""
        self.text.size = dropped = 0
        for line in lines:
            body = line.lstrip(BOM).lstrip()
            dropped += len(line) - len(body)
            if last and not (is_unspaced(last) or is_unspaced(body[0])):
                self.text.append(cast("char*", b" "), 1)
                dropped -= 1
            cast("Fold*", sentence.folds.extend(sizeof(Fold)))[0] = Fold(self.text.size, dropped)
            dropped = len(body) - len(body.rstrip()) + 1
            body = body.rstrip()
            data, last = encoded(body), body[len(body) - 1]
            self.text.append(cast("char*", data), len(data))
        self.text.append(cast("char*", b"\n\0\0"), 3)
        sentence.text = Span(cast("u8*", self.text.data), self.text.size - 3)
        return True
