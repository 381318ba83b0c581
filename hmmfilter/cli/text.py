"""Untagged input, for the commands that stream it."""

from collections.abc import Iterator

from hmmfilter.cli.console import say
from hmmfilter.formats.guard import guard_words
from hmmfilter.formats.source import Block, Progress, TextOptions, read_blocks


def is_plain(options: TextOptions) -> bool:
    return options.format in (None, "words")


def guarded(blocks: Iterator[Block], options: TextOptions, quiet: bool) -> Iterator[Block]:
    return guard_words(blocks, options, lambda hint: None if quiet else say(f"Note: {hint}"))


def text_blocks(
    files: list[str] | None, options: TextOptions, quiet: bool, progress: Progress | None = None
) -> Iterator[Block]:
    blocks = read_blocks(files or [], options, progress)
    return guarded(blocks, options, quiet) if is_plain(options) else blocks


def batches(blocks: Iterator[Block], options: TextOptions) -> Iterator[list[list[str]]]:
    from hmmfilter.formats.fill import read_sentences

    return read_sentences(blocks, options)
