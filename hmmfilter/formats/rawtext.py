"""The raw text of a corpus's sentences: as a treebank records it, or else as it is likely to have been written."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from hmmfilter.formats.reader import Record
from hmmfilter.text.spacing import guess_spaces

SPACE_INSIDE = re.compile(r"(?<=[^\W_])_(?=[^\W_])")  # as the slash format writes it


class RawText(NamedTuple):
    text: str  # with the space after its last token, if it has one
    tokens: list[tuple[int, int, list[str]]]  # where each starts and ends, and the words that it stands for


def spaced_forms(words: list[str]) -> list[str]:
    if "_" not in "".join(words):
        return words
    return [SPACE_INSIDE.sub(" ", word) if "_" in word and "." not in word else word for word in words]


def surface_tokens(record: Record) -> Iterable[tuple[str, int, bool]]:
    """The fields of each SurfaceToken."""
    if record.annotation:
        return record.annotation.tokens
    forms = spaced_forms(record.words)
    return zip(forms, [1] * len(forms), guess_spaces(forms), strict=True)


def raw_text(record: Record) -> RawText:
    pieces, tokens, start, first = [], [], 0, 0
    for form, size, space_after in surface_tokens(record):
        tokens.append((start, start + len(form), record.words[first : first + size]))
        pieces.append(form + " " if space_after else form)
        start, first = start + len(pieces[-1]), first + size
    return RawText("".join(pieces), tokens)
