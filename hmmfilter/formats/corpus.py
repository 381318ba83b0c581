"""Tagged corpora as sentences."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hmmfilter.errors import input_error
from hmmfilter.formats.source import Progress, TextOptions, block_lines, read_blocks


class Sentence(NamedTuple):
    words: list[str]
    tags: list[str]
    source: str
    line: int


def split_token(token: str, separator: str = "/") -> tuple[str, str] | None:
    at = token.rfind(separator, 0, -1)
    return (token[:at], token[at + 1 :]) if at > 0 else None


class Corpus:
    def __init__(
        self,
        paths: Sequence[str],
        options: TextOptions,
        progress: Progress | None = None,
        default_column: str = "upos",
        untagged: bool = False,
    ) -> None:
        self.blocks = read_blocks(paths, options, progress)
        self.layouts = ["word/TAG"]
        self.notes: list[str] = []

    def __iter__(self) -> Iterator[Sentence]:
        for block in self.blocks:
            for number, line in enumerate(block_lines(block), block.line):
                words, tags = [], []
                for token in line.split():
                    if not (pair := split_token(token)):
                        raise input_error(block.source, number, f"'{token}' has no tag; write it as word/TAG")
                    words.append(pair[0])
                    tags.append(pair[1])
                if words:
                    yield Sentence(words, tags, block.source, number)
