"""Puts answers to raw text beside the gold sentences. Their words and sentences need not be the gold's."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Set
from functools import lru_cache
from itertools import groupby, tee, zip_longest
from operator import attrgetter
from typing import NamedTuple

from hmmfilter.analysis.alignment import Passage, align, passages
from hmmfilter.analysis.answers import mismatch
from hmmfilter.formats.rawtext import surface_tokens
from hmmfilter.formats.reader import Annotation, Record, SurfaceToken, quote
from hmmfilter.pipeline.engine import Engine
from hmmfilter.pipeline.word import Word

QUOTED = 8  # characters, from where two texts differ


class RawAnswer(NamedTuple):
    gold: Record
    found: list[bool]  # for each gold word, whether a predicted word pairs with it
    predicted: dict[str, list[str | None]]  # under "tag" and CoNLL-U's column names, that word's cell
    same_bounds: bool  # a predicted sentence begins and ends where this one does
    word_count: int  # how many predicted words begin in this sentence
    sentence_count: int  # and how many predicted sentences
    known: Set[str] | None  # the words of the training corpus


def paragraphs(gold: Iterable[Record]) -> Iterator[str]:
    """Only CoNLL-U marks paragraphs. In other layouts each sentence is a text of its own."""
    pieces: list[str] = []
    for sentence in gold:
        annotation = sentence.annotation
        if pieces and (not annotation or annotation.starts_paragraph):
            yield "".join(pieces).strip()
            pieces.clear()
        pieces += [form + " " if space_after else form for form, _, space_after in surface_tokens(sentence)]
    if pieces:
        yield "".join(pieces).strip()


@lru_cache(maxsize=1 << 16)
def token_of(form: str, size: int = 1) -> SurfaceToken:
    """Spaces are not scored, so equal tokens can be one object."""
    return SurfaceToken(form, size, True)


def as_record(words: list[Word], text: str, engine: Engine) -> Record:
    """A model's sentence, as if it had been written as CoNLL-U and read back."""
    tokens: list[SurfaceToken] = []
    for multiword, run in groupby(words, attrgetter("multiword")):
        if multiword:
            start, end = multiword
            tokens.append(token_of(text[start:end], len(list(run))))
        else:
            tokens += [token_of(word.text) for word in run]
    tags = [word.tag for word in words if word.tag]
    cells = {name: [getattr(word, name) or "_" for word in words] for name in engine.columns}
    cells.setdefault(engine.column, tags)
    return Record([word.text for word in words], tags, "the model's answer", 0, Annotation(cells, tokens, False))


def model_answers(engine: Engine, gold: Iterable[Record]) -> Iterator[RawAnswer]:
    to_split, to_score = tee(gold)
    predictions = (as_record(words, text, engine) for text in paragraphs(to_split) for words in engine.annotate(text))
    return aligned_answers(predictions, to_score, engine.words)


def aligned_answers(
    predictions: Iterable[Record], gold: Iterable[Record], known: Set[str] | None = None
) -> Iterator[RawAnswer]:
    """One for each gold sentence."""
    for ours, theirs in passages(gold, predictions):
        check_same_text(ours, theirs)
        partners = align(ours, theirs)
        columns, bounds = columns_of(theirs), set(theirs.bounds)
        sentence_starts = [start for start, _ in theirs.bounds]
        done = 0
        for sentence, (start, end) in zip(ours.sentences, ours.bounds, strict=True):
            indexes = partners[done : done + len(sentence.words)]
            done += len(indexes)
            yield RawAnswer(
                sentence,
                found=[at is not None for at in indexes],
                predicted={
                    name: [None if at is None else cells[at] for at in indexes] for name, cells in columns.items()
                },
                same_bounds=(start, end) in bounds,
                word_count=bisect_left(theirs.starts, end) - bisect_left(theirs.starts, start),
                sentence_count=bisect_left(sentence_starts, end) - bisect_left(sentence_starts, start),
                known=known,
            )


def columns_of(passage: Passage) -> dict[str, list[str]]:
    """Those that all its words have."""
    columns: dict[str, list[str]] = {"tag": []}
    for sentence in passage.sentences:
        columns["tag"] += sentence.tags
        if sentence.annotation:
            for name, cells in sentence.annotation.columns.items():
                columns.setdefault(name, []).extend(cells)
    return {name: cells for name, cells in columns.items() if len(cells) == len(passage.forms)}


def check_same_text(gold: Passage, predicted: Passage) -> None:
    wanted, found = "".join(gold.texts), "".join(predicted.texts)
    if wanted != found:
        at = next(at for at, (one, other) in enumerate(zip_longest(wanted, found)) if one != other)
        near = slice(at, at + QUOTED)
        raise mismatch(predicted.sentence_at(at), quote(found[near]), gold.sentence_at(at), quote(wanted[near]))
