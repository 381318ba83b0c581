"""What `tag`, `segment` and `score` share: from files to batches, through the workers, to standard output."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from hmmfilter.cli.console import write
from hmmfilter.cli.text import given_batches, is_plain, noter, text_blocks
from hmmfilter.formats.scanner import Batch, BatchReader, LineReader, Scanner
from hmmfilter.formats.source import Block, TextOptions, note_line_ends, read_blocks
from hmmfilter.formats.writer import Writer
from hmmfilter.pipeline.threads import transform
from hmmfilter.pipeline.worker import Worker
from hmmfilter.text.sentence import Step


class Input(NamedTuple):
    batches: Iterable[Batch]
    new_reader: Callable[[], BatchReader]
    needs_python: bool = False  # for every sentence, so that more threads would only wait for each other


def line_batches(blocks: Iterable[Block]) -> Iterator[Batch]:
    """Lines are numbered through all the files."""
    lines_before, last = 0, None
    for block in blocks:
        if last and block.line == 1:
            lines_before += last.line - 1 + last.data.count(b"\n")
        yield Batch(block.data, block.source, block.line, lines_before + block.line, len(block.data))
        last = block


def raw_blocks(files: list[str] | None, options: TextOptions, quiet: bool) -> Iterator[Block]:
    for block in read_blocks(files or [], options):
        note_line_ends(block, noter(quiet))
        yield block


def raw_input(files: list[str] | None, options: TextOptions, paragraphs: bool, quiet: bool) -> Input:
    blocks = raw_blocks(files, options, quiet)
    if not paragraphs:
        return Input(line_batches(blocks), LineReader)
    from hmmfilter.formats.paragraphs import ParagraphReader, paragraph_batches

    return Input(paragraph_batches(blocks), ParagraphReader)


def segmented_input(
    files: list[str] | None,
    options: TextOptions,
    tags: Collection[str],
    quiet: bool,
    rewrite: tuple[str, ...] = (),
    column: str = "upos",
) -> Input:
    blocks = text_blocks(files, options, quiet)
    if is_plain(options):
        return Input(line_batches(blocks), lambda: Scanner(options.delimiter))
    from hmmfilter.formats.given import GivenReader

    return Input(map(Batch, given_batches(blocks, options, tags, quiet, rewrite, column)), GivenReader, True)


def stream(
    source: Input, new_steps: Callable[[], Sequence[Step]], new_writer: Callable[[], Writer], jobs: int | None
) -> None:
    def new_worker() -> Worker:
        return Worker(source.new_reader(), new_steps(), new_writer())

    for data in transform(source.batches, new_worker, 1 if source.needs_python else jobs):
        write(data)
