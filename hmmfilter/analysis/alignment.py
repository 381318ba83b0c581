"""Pairs the words of two splittings of one text, by the rules of the CoNLL 2018 shared task."""

from collections.abc import Iterable, Iterator
from itertools import accumulate

from hmmfilter.formats.rawtext import spaced_forms
from hmmfilter.formats.reader import Record


class Passage:
    """Neighbouring sentences, laid end to end. Offsets count only the characters that are not white space."""

    def __init__(self) -> None:
        self.length = 0
        # For each sentence:
        self.sentences: list[Record] = []
        self.texts: list[str] = []
        self.bounds: list[tuple[int, int]] = []
        # For each word. Its offsets are its token's.
        self.forms: list[str] = []
        self.starts: list[int] = []
        self.ends: list[int] = []
        self.in_multiword: list[bool] = []

    def add(self, sentence: Record) -> None:
        annotation = sentence.annotation
        written = [token.form for token in annotation.tokens] if annotation else spaced_forms(sentence.words)
        text = "".join(written)
        tokens = written if text.split() == [text] else list(map("".join, map(str.split, written)))
        offsets = list(accumulate(map(len, tokens), initial=self.length))
        if annotation and len(tokens) < len(sentence.words):
            words = iter(sentence.words)
            for at, (_, size, _) in enumerate(annotation.tokens):
                parts = [next(words) for _ in range(size)]
                self.forms += parts if size > 1 else [tokens[at]]
                self.starts += [offsets[at]] * size
                self.ends += [offsets[at + 1]] * size
                self.in_multiword += [size > 1] * size
        else:
            self.forms += tokens
            self.starts += offsets[:-1]
            self.ends += offsets[1:]
            self.in_multiword += [False] * len(tokens)
        self.sentences.append(sentence)
        self.texts.append("".join(tokens))
        self.bounds.append((self.length, offsets[-1]))
        self.length = offsets[-1]

    def lies_before(self, word: int, end: int) -> bool:
        """A multiword token need only begin before the end; any other must be over by then."""
        if word == len(self.forms):
            return False
        return self.starts[word] < end if self.in_multiword[word] else self.ends[word] <= end

    def sentence_at(self, offset: int) -> Record | None:
        ends = (end for _, end in self.bounds)
        return next((sentence for sentence, end in zip(self.sentences, ends, strict=True) if offset < end), None)


def passages(gold: Iterable[Record], predicted: Iterable[Record]) -> Iterator[tuple[Passage, Passage]]:
    """Cuts both where both end a sentence with the same token. If one runs out, a pair's lengths differ."""
    predictions = iter(predicted)
    ours, theirs = Passage(), Passage()
    for sentence in gold:
        ours.add(sentence)
        while theirs.length < ours.length and (answer := next(predictions, None)):
            theirs.add(answer)
        in_step = theirs.length == ours.length and theirs.starts[-1:] == ours.starts[-1:]
        if in_step or theirs.length < ours.length:
            yield ours, theirs
            ours, theirs = Passage(), Passage()
    if answer := next(predictions, None):
        theirs.add(answer)
    if theirs.length:
        yield ours, theirs


def align(gold: Passage, predicted: Passage) -> list[int | None]:
    """Each gold word's partner. Words pair up by their offsets, but in and around multiword tokens by their forms."""
    partners: list[int | None] = [None] * len(gold.forms)
    gold_count, predicted_count = len(gold.forms), len(predicted.forms)
    i = j = 0
    while i < gold_count and j < predicted_count:
        if gold.in_multiword[i] or predicted.in_multiword[j]:
            ours, theirs = multiword_region(gold, predicted, i, j)
            gold_forms = [gold.forms[word].lower() for word in ours]
            predicted_forms = [predicted.forms[word].lower() for word in theirs]
            for first, second in common_subsequence(gold_forms, predicted_forms):
                partners[ours[first]] = theirs[second]
            i, j = ours.stop, theirs.stop
        elif gold.starts[i] > predicted.starts[j]:
            j += 1
        elif gold.starts[i] == predicted.starts[j] and gold.ends[i] == predicted.ends[j]:
            partners[i] = j
            i, j = i + 1, j + 1
        else:
            i += 1
    return partners


def multiword_region(gold: Passage, predicted: Passage, i: int, j: int) -> tuple[range, range]:
    """The words of each side, from the ith and the jth on, that a run of overlapping multiword tokens covers."""
    end = gold.ends[i] if gold.in_multiword[i] else predicted.ends[j]
    # A plain word that began before the multiword token is no part of it.
    if not predicted.in_multiword[j] and predicted.starts[j] < gold.starts[i]:
        j += 1
    elif not gold.in_multiword[i] and gold.starts[i] < predicted.starts[j]:
        i += 1
    first_gold, first_predicted = i, j
    while gold.lies_before(i, end) or predicted.lies_before(j, end):
        if j == len(predicted.forms) or (i < len(gold.forms) and gold.starts[i] <= predicted.starts[j]):
            side, word, i = gold, i, i + 1
        else:
            side, word, j = predicted, j, j + 1
        if side.in_multiword[word]:
            end = max(end, side.ends[word])
    return range(first_gold, i), range(first_predicted, j)


def common_subsequence(first: list[str], second: list[str]) -> Iterator[tuple[int, int]]:
    """The indexes of a longest one."""
    longest = [[0] * (len(second) + 1) for _ in range(len(first) + 1)]  # [i][j] is for first[i:] and second[j:]
    for i in reversed(range(len(first))):
        for j in reversed(range(len(second))):
            if first[i] == second[j]:
                longest[i][j] = longest[i + 1][j + 1] + 1
            else:
                longest[i][j] = max(longest[i + 1][j], longest[i][j + 1])
    i = j = 0
    while i < len(first) and j < len(second):
        if first[i] == second[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i][j] == longest[i + 1][j]:
            i += 1
        else:
            j += 1
