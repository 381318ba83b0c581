"""The step that finds the words and sentences of raw text, in any script: units, tokens, sentences, and then words."""

from cython import address, cast, p_uchar, sizeof
from cython.cimports.hmmfilter.base.memo import Memo
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.features.tokens import Tokens
from cython.cimports.hmmfilter.formats.scanner import skip_marks
from cython.cimports.hmmfilter.methods.labeller import Labeller
from cython.cimports.hmmfilter.methods.unit_scores import UnitScores
from cython.cimports.hmmfilter.methods.word_search import WINDOW, WordSearch
from cython.cimports.hmmfilter.pipeline.splitting import LONGEST_EXPANDED, MARGIN
from cython.cimports.hmmfilter.pipeline.terms import Terms
from cython.cimports.hmmfilter.store.weights import Weights
from cython.cimports.hmmfilter.text.sentence import ENDS_SENTENCE, SHARES_TOKEN, SPACE_AFTER, Sentence, Step
from cython.cimports.hmmfilter.text.units import MARK, NO_SPACE
from cython.cimports.libc.string import memchr, memcmp


def place_in(word: Span, start: p_uchar, end: p_uchar) -> Span:
    """The word where it first stands in a stretch of text, or else as it is."""
    while start + word.size <= end:
        if memcmp(start, word.text, word.size) == 0:
            return Span(start, word.size)
        start += 1
    return word


class Splitting(Step):
    """A long text is searched a WINDOW of units at a time, so a sentence has at most that many.

    The `labeller`, if there is one, scores the gaps in place of the search's own weights. `terms` and `expansions` may
    be None too. The `judge` weighs features/tokens.py's features, for yes if their sum is above 0. Unless it
    `finds_sentences`, it looks for their ends only to choose where the next window starts.
    """

    expansions: Memo

    def __init__(
        self,
        search: WordSearch,
        labeller: Labeller | None,
        terms: Terms | None,
        judge: Weights,
        learnt_sentences: bool,
        expansions: Memo | None,
        finds_sentences: bool,
    ) -> None:
        self.search, self.labeller, self.terms, self.judge, self.expansions = search, labeller, terms, judge, expansions
        self.learnt_sentences, self.finds_sentences = learnt_sentences, finds_sentences
        self.tokens = Tokens(self.search.grams)
        self.scores = UnitScores(self.search.grams, self.search.units)
        self.token_memory, self.end_memory = Buffer(), Buffer()

    def apply(self, sentence: Sentence) -> int:
        at, end = skip_marks(sentence.text.text), sentence.text.text + sentence.text.size
        sentence.raw, sentence.spaced, sentence.count = True, False, 0
        if self.expansions is not None:
            self.expansions.cache.renew()
        while at < end:
            at = self.search.units.scan(at, end, WINDOW)
            self.find_tokens()
            kept = self.find_ends(at == end)
            self.add_tokens(sentence, kept)
            if kept < self.search.words:
                at = self.search.units.items[self.search.cuts[kept]].text.text
        return 0

    def find_tokens(self) -> int:
        self.scores.add_up()
        self.search.find_known(self.scores.pairs)
        self.search.weigh(self.scores.sums)
        if self.labeller is not None:
            self.labeller.weigh(self.search)
        if self.terms is not None:
            self.terms.suggest(self.search)
        self.search.search()
        if self.terms is not None and self.terms.enforce(self.search):
            self.search.search()
        return 0

    def judged(self) -> bool:
        score = cast("i16", 0)  # one tag never has a whole row, so one sum is enough
        self.judge.locate(self.tokens.keys, self.tokens.key_count)
        self.judge.add(self.tokens.keys, self.tokens.key_count, address(score))
        return score > 0

    def find_ends(self, is_last: bool) -> int:
        """Marks the tokens that end a sentence, and returns how many tokens to keep, the last of which does."""
        units, cuts, count = self.search.units.items, self.search.cuts, self.search.words
        ends = cast("u8*", self.end_memory.zeros(count))
        kept, last_end = count, 0
        self.tokens.start(units, cuts, count)
        if is_last and not self.finds_sentences:
            return kept
        while not is_last and kept > 1 and cuts[kept] > WINDOW - MARGIN:
            kept -= 1
        for i in range(kept - 1):
            if not self.learnt_sentences and not self.tokens.stopped and units[cuts[i]].look.sort != MARK:
                continue
            ends[i] = self.tokens.plainly_ends(i)
            if self.learnt_sentences and self.tokens.may_end(i):
                self.tokens.end_features(i, ends[i])
                ends[i] = self.judged()
            if ends[i]:
                self.tokens.begin_sentence(i + 1)
                last_end = i + 1
        if not is_last and last_end and cuts[last_end] > MARGIN:
            return last_end
        if kept:
            ends[kept - 1] = True
        return kept

    def add_tokens(self, sentence: Sentence, count: int) -> int:
        units, cuts, ends = self.search.units.items, self.search.cuts, cast("u8*", self.end_memory.data)
        sentence.make_room(sentence.count + count)
        spaces = 0  # inside the tokens
        for i in range(cuts[count]):
            spaces += units[i].space != NO_SPACE
        words, marks = sentence.words + sentence.count, sentence.marks + sentence.count
        for i in range(count):
            first, last = units + cuts[i], units + cuts[i + 1] - 1
            token = Span(first.text.text, last.text.text + last.text.size - first.text.text)
            mark = ends[i] * ENDS_SENTENCE | (last[1].space != NO_SPACE) * SPACE_AFTER  # without a branch
            spaces -= first.space != NO_SPACE
            if self.expansions is None:
                words[i], marks[i] = token, mark
            else:
                self.add_expanded(sentence, i, token, mark)
        if self.expansions is None:
            sentence.count += count
        sentence.spaced |= spaces > 0
        return 0

    def add_expanded(self, sentence: Sentence, i: int, token: Span, marks: int) -> int:
        """Adds the words that token i stands for. methods/expansions.py says what `found` holds."""
        found = self.expansions.get(token, 0)[0] if token.size <= LONGEST_EXPANDED else Span(token.text, 0)
        if found.size and found.text[0] == ord("d"):  # doubtful
            self.tokens.expansion_features(i)
            found.size = found.size if self.judged() else 0
        elif found.size and self.terms is not None and self.terms.is_firm(self.search, i):
            found.size = 0
        if not found.size:
            return self.add_word(sentence, token, token, marks)
        adjoining = found.text[0] == ord("a")
        at, end, rest, shares = found.text + 2, found.text + found.size, token.text, 0
        while at < end:
            stop = cast("const u8*", memchr(at, ord("\n"), end - at)) or end
            word = place_in(Span(at, stop - at), rest, token.text + token.size)
            rest = word.text + word.size if word.text != at else rest
            if adjoining:
                self.add_word(sentence, word, word, marks if stop == end else 0)
            else:
                self.add_word(sentence, word, token, shares | (marks if stop == end else marks & SPACE_AFTER))
            at, shares = stop + 1, SHARES_TOKEN
        return 0

    def add_word(self, sentence: Sentence, word: Span, token: Span, marks: int) -> int:
        sentence.add(word.text, word.text + word.size)
        sentence.tokens = cast("Span*", self.token_memory.reserve(sentence.count * sizeof(Span)))
        sentence.tokens[sentence.count - 1], sentence.marks[sentence.count - 1] = token, marks
        return 0
