"""The default method: a second-order HMM whose frequent words have transitions of their own.

With p, t and n the previous, own and next tag, and w the word, or "a rare word" if it is one:

    transition = P(n), mixed in turn into the rows of (t), (p, t), (t, w) and (p, t, w);
                 a frequent word that never followed p leaves p out
    emission   = P(word | t), mixed into the row of words seen after (p, t)
    P(word | t) = (c(word, t) + guess_mass * guess(t | word)) / (c(t) + guess_mass)
"""

from cython import cast, p_float, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import (
    EVERY_WORD,
    RARE_WORDS,
    WORD_TYPES,
    Arrival,
    Candidate,
    Context,
    Entry,
    Rows,
    Span,
)
from cython.cimports.hmmfilter.model.guesser import Guesser
from cython.cimports.hmmfilter.model.table import part, total
from cython.cimports.hmmfilter.model.tables import ModelScorer, Tables
from cython.cimports.hmmfilter.model.weights import largest, shortlist
from cython.cimports.libc.string import memset


class HmmScorer(ModelScorer):
    prior: p_float
    counts: p_float

    def __init__(self, tables: Tables) -> None:
        settings = tables.settings
        ModelScorer.__init__(self, tables, 2, settings.beam, settings.temperature)
        self.transition_mix, self.emission_mix = settings.transition_mix, settings.emission_mix
        self.frequent, self.cut = settings.frequent, settings.cut
        self.guess_mass, self.guess_up_to = settings.guess_mass, settings.guess_up_to
        self.guesser, self.memory = Guesser(self.vocabulary, self.tables.weights, settings), Buffer()
        self.prior = cast("float*", self.memory.zeros(8 * (self.tags + 1)))
        self.counts = self.prior + self.tags + 1
        for tag in range(self.tags + 1):
            self.prior[tag] = max(self.table.tag_count[tag], 1e-9) / (
                self.table.tokens + self.table.tag_count[self.tags]
            )

    def describe(self, text: Span) -> pointer[Entry]:
        word = self.vocabulary.find(text, self.guesser.features.spelling, True)
        seen = self.table.word_count[word] if word >= 0 else 0.0
        memset(self.counts, 0, 4 * self.tags)
        if word >= 0:
            self.table.add_tags(word, self.counts)
        if seen <= self.guess_up_to:
            self.guesser.add_guess(self.guess_mass, self.counts)
        listed = self.guesser.guesses
        count = shortlist(self.counts, self.tags, self.cut * largest(self.counts, self.tags), 255, listed)
        entry = self.new_entry(word, count, count * sizeof(Candidate))
        for k in range(count):
            tag = listed[k].tag
            self.set_candidate(entry.candidates + k, tag, listed[k].weight * self.scale(tag))
            if seen >= self.frequent and self.table.rows(word, tag).size:
                entry.candidates[k].context = self.new_context(tag)
                self.specialise(entry.candidates[k].context, self.table.rows(word, tag))
        return entry

    def scale(self, tag: int) -> float:
        return 1 / (self.table.tag_count[tag] + self.guess_mass)

    def general(self, tag: int) -> pointer[Context]:
        """The context of all words under a tag, to which the others fall back.

        Its boost is the weight that the emission mix leaves to P(word | t), and a second row of `own` holds the
        weight of one occurrence after each previous tag.
        """
        slot = self.contexts + self.tags + 1 + tag
        if not slot[0]:
            context = self.new_context(tag)
            self.sum_transitions(context, self.summary.rows(EVERY_WORD, tag), 2)
            for i in range(context.counts.size - 1, -1, -1):
                context.arrivals[context.counts.previous[i]].row = -i
            types = self.summary.rows(WORD_TYPES, tag)
            for i in range(types.size):
                previous, mass = types.previous[i], self.emission_mix * max(types.count[i], 1.0)
                occurrence = 1 / (total(self.after(context, previous)) + mass)
                context.arrivals[previous].boost, context.own[self.tags + 1 + previous] = mass * occurrence, occurrence
            slot[0] = context
        return slot[0]

    def sum_transitions(self, context: pointer[Context], counts: Rows, rows: int) -> int:
        """The mix of the context's row whatever the previous tag."""
        size = 4 * rows * (self.tags + 1)
        context.counts, context.own = counts, cast("float*", memset(self.arena.allocate(size), 0, size))
        own = context.own
        seen = mass = 0.0
        for i in range(counts.size):
            before = own[counts.next[i]]
            own[counts.next[i]] += counts.count[i]
            seen += counts.count[i]
            mass += self.transition_mix * (min(own[counts.next[i]], 1) - min(before, 1))
        mass = max(mass, self.transition_mix)
        context.rest, occurrence = mass / (seen + mass), cast("float", 1 / (seen + mass))
        for tag in range(self.tags + 1):
            own[tag] *= occurrence
        return 0

    def fill_context(self, context: pointer[Context]) -> int:
        """The rare words' context, which has a row of its own after any tag that its tag has followed."""
        self.specialise(context, self.summary.rows(RARE_WORDS, context.tag))
        counts = self.general(context.tag).counts
        for i in range(counts.size):
            arrival = context.arrivals + counts.previous[i]
            arrival.row = -context.counts.size if arrival.row > 0 else arrival.row
        return 0

    def specialise(self, context: pointer[Context], counts: Rows) -> int:
        """After a tag that the context has never followed, all arrivals share one row."""
        general = self.general(context.tag)
        self.sum_transitions(context, counts, 1)
        shared = self.new_row(context, self.tags + 1)
        for previous in range(self.tags + 1):
            context.arrivals[previous] = Arrival(general.arrivals[previous].boost, shared)
        rarity = self.table.tag_count[context.tag] / max(total(counts), 1e-9)
        for i in range(counts.size - 1, -1, -1):
            arrival = context.arrivals + counts.previous[i]
            arrival.boost += counts.count[i] * rarity * general.own[self.tags + 1 + counts.previous[i]]
            arrival.row = -i
        return 0

    def fill_row(self, context: pointer[Context], previous: int, row: p_float) -> int:
        self.mix_in(self.general(context.tag), previous, self.prior, row)
        self.mix_in(context, previous, row, row)
        return 0

    def plain_row(self, tag: int, row: p_float) -> int:
        self.mix_in(self.general(tag), self.tags + 1, self.prior, row)
        return 0

    def after(self, context: pointer[Context], previous: int) -> Rows:
        """The context's counts after one tag, which has no row yet. None follow a tag past the boundary."""
        start = end = -context.arrivals[previous].row if previous <= self.tags else context.counts.size
        while end < context.counts.size and context.counts.previous[end] == previous:
            end += 1
        return part(context.counts, start, end)

    def mix_in(self, context: pointer[Context], previous: int, back: p_float, row: p_float) -> None:
        """Two mixes in one pass: `back` into the context's row, and that into its row after one previous tag."""
        counts = self.after(context, previous)
        seen = mass = 0.0
        for i in range(counts.size):
            seen += counts.count[i]
            mass += self.transition_mix * min(counts.count[i], 1.0)
        mass = max(mass, self.transition_mix)
        kept, rest, own = cast("float", mass / (seen + mass)), context.rest, context.own
        for tag in range(self.tags + 1):
            row[tag] = (own[tag] + rest * back[tag]) * kept + cast("float", 1e-20)
        for i in range(counts.size):
            row[counts.next[i]] += counts.count[i] / (seen + mass)

    def evidence(self, word: Span, tag: int) -> list[tuple[str, float]]:
        self.guesser.features.spelling.read(word)
        return self.guesser.features.evidence(self.guesser.weights, tag, self.guesser.scores)
