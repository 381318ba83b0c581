"""The two simple methods: the first-order HMM of the textbooks, and each word's most frequent tag."""

from cython import cast, p_float, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.spelling import Spelling
from cython.cimports.hmmfilter.base.types import EVERY_WORD, Candidate, Context, Entry, Span
from cython.cimports.hmmfilter.model.table import total
from cython.cimports.hmmfilter.model.tables import ModelScorer, Tables
from cython.cimports.hmmfilter.model.weights import shortlist


class TextbookScorer(ModelScorer):
    """Add-K smoothing, with T tags and V words. There is no end transition and no beam; every tag is a candidate."""

    def __init__(self, tables: Tables) -> None:
        ModelScorer.__init__(self, tables, 1, 0, 1.0)
        self.smoothing, self.spelling = tables.model.smoothing, Spelling()

    def describe(self, text: Span) -> pointer[Entry]:
        """B = (c + K) / (tag count + K * V)"""
        word = self.vocabulary.find(text, self.spelling, False)
        entry = self.new_entry(word, self.tags, self.tags * sizeof(Candidate))
        for tag in range(self.tags):
            seen = total(self.table.rows(word, tag)) if word >= 0 else 0.0
            emission = (seen + self.smoothing) / (self.table.tag_count[tag] + self.smoothing * self.table.words)
            self.set_candidate(entry.candidates + tag, tag, emission)
        return entry

    def fill_row(self, context: pointer[Context], previous: int, row: p_float) -> int:
        """A = (c + K) / (row total + K * T), and π is the boundary's row."""
        counts = self.summary.rows(EVERY_WORD, context.tag)
        whole = self.smoothing * self.tags
        for i in range(counts.size):
            whole += counts.count[i] if counts.next[i] < self.tags else 0.0
        for tag in range(self.tags + 1):
            row[tag] = self.smoothing / whole
        for i in range(counts.size):
            row[counts.next[i]] += counts.count[i] / whole
        row[self.tags] = 1
        return 0


class FrequentScorer(ModelScorer):
    """Words are independent: P(word, tag) = c / N. An unknown word is one occurrence, shared by the commonest tags."""

    def __init__(self, tables: Tables) -> None:
        ModelScorer.__init__(self, tables, 1, tables.settings.beam, 1.0)
        self.spelling, self.guesses = Spelling(), tables.settings.guesses
        self.count_memory, self.candidate_memory = Buffer(), Buffer()

    def describe(self, text: Span) -> pointer[Entry]:
        word = self.vocabulary.find(text, self.spelling, False)
        counts = cast("float*", self.count_memory.zeros(4 * self.tags))
        listed = cast("Candidate*", self.candidate_memory.reserve((self.tags + 1) * sizeof(Candidate)))
        if word >= 0:
            self.table.add_tags(word, counts)
        for tag in range(self.tags if word < 0 else 0):
            counts[tag] = self.table.tag_count[tag]
        count = shortlist(counts, self.tags, 1e-30, 255 if word >= 0 else self.guesses, listed)
        shared = 1.0 if word >= 0 else 0.0
        for k in range(count if word < 0 else 0):
            shared += listed[k].weight
        entry = self.new_entry(word, count, count * sizeof(Candidate))
        for k in range(count):
            self.set_candidate(entry.candidates + k, listed[k].tag, listed[k].weight / shared / self.table.tokens)
        return entry
