"""A model as plain data: exactly what its file holds. hmmfilter-model(5) describes each field."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from hmmfilter.formats.line import encoded

Sentence = tuple[list[str], list[str]]  # words, and their tags

METHODS = ("hmm", "textbook", "frequent", "crf")
TASKS = ("tag", "segment")
MAX_TAGS = 8192
MAX_CHOICES = 1 << 16  # different sets of tags in a lexicon
SMOOTHING = (1e-9, 1e6)  # the range of K


class Lexicon(NamedTuple):
    words: bytes = b""
    choice: bytes = b""  # each word's index into `choices`
    choices: tuple[tuple[bool, tuple[str, ...]], ...] = ()  # (only for words that the corpus lacks, the allowed tags)


class Model(NamedTuple):
    method: str = "hmm"
    task: str = "tag"
    smoothing: float = 1.0
    tags: tuple[str, ...] = ()
    # The counts, a column a field, sorted by word, tag, previous and next tag.
    words: bytes = b""
    word_rows: bytes = b""
    tag: bytes = b""
    previous: bytes = b""
    next: bytes = b""
    occurrences: bytes = b""
    # The weights of the guesser or the CRF.
    feature_gaps: bytes = b""
    feature_sizes: bytes = b""
    weight_tags: bytes = b""
    weights: bytes = b""
    lexicon: Lexicon = Lexicon()
    # The words of a segmenter's corpus.
    dictionary: bytes = b""

    def rows(self) -> Iterator[tuple[int, str, int, int, float]]:
        """(previous tag, word, tag, next tag, count), with `len(tags)` for the sentence boundary."""
        sizes = zip(unpack_words(self.words), memoryview(self.word_rows).cast("I"), strict=True)
        words = (word for word, size in sizes for _ in range(size))
        previous, tag, following = (memoryview(column).cast("H") for column in (self.previous, self.tag, self.next))
        return zip(previous, words, tag, following, memoryview(self.occurrences).cast("d"), strict=True)


def pack_words(words: Iterable[str]) -> bytes:
    return encoded("\n".join([*words, ""]))


def unpack_words(packed: bytes) -> list[str]:
    return packed.decode("utf-8", "surrogateescape").split("\n")[:-1]
