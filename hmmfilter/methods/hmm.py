"""The default method: a second-order HMM whose frequent words have transitions of their own.

With p, t and n the previous, own and next tag, and w the word, or "a rare word" if it is one:

    transition = P(n), mixed in turn into the rows of (t), (p, t), (t, w) and (p, t, w);
                 a word that is not common stops at (t, w), and a common one that never followed p leaves p out
    emission   = P(word | t), mixed into the row of words seen after (p, t)
    P(word | t) = (c(word, t) + guess_mass * guess(t | word)) / (c(t) + guess_mass)

hmmfilter-model(5) gives every formula in full.
"""

from cython import address, cast, p_float, p_ushort, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import SharedCache
from cython.cimports.hmmfilter.base.memory import Arena, Buffer
from cython.cimports.hmmfilter.base.types import Span, finish_writes
from cython.cimports.hmmfilter.methods.guesser import Guesser
from cython.cimports.hmmfilter.methods.hmm import WORTH_KEEPING, WORTH_KEEPING_IF_FULL, Mix, Source
from cython.cimports.hmmfilter.methods.method import CASELESS, GROUP_SHIFT, Method
from cython.cimports.hmmfilter.methods.tagger_tables import Tables
from cython.cimports.hmmfilter.search.scorer import Context, Entry, Neighbour
from cython.cimports.hmmfilter.search.shortlist import MOST_CANDIDATES, largest, shortlist
from cython.cimports.hmmfilter.store.counts import EVERY_WORD, RARE_WORDS, WORD_TYPES, Rows, after, stretch, total
from cython.cimports.hmmfilter.store.vocabulary import Speakers
from cython.cimports.libc.string import memcpy, memset


def source_of(context: pointer[Context]) -> pointer[Source]:
    return cast("Source*", context.rows) - 1


class HmmScorer(Method):
    """Each tag has a general context, among the cache's second T + 1 roots, and one for its rare words. Those, and the
    contexts of common words, have a row for each previous tag, and row T + 1 for any that they never followed.

    Other frequent words only add to the general rows, for the tags that followed them. That keeps the rows few, and
    close at hand. A new context's neighbours are gathered in `draft`, and `met` counts them.
    """

    places: p_ushort
    prior: p_float
    tag_counts: p_float
    met: int

    def __init__(self, tables: Tables, shared: SharedCache) -> None:
        settings = tables.settings
        Method.__init__(self, tables, shared, 2, settings.beam, settings.temperature)
        self.transition_mix, self.emission_mix = settings.transition_mix, settings.emission_mix
        self.frequent, self.cut, self.charge_spelling = settings.frequent, settings.cut, settings.charge_spelling
        self.common = settings.common * self.counts.tokens
        self.guess_mass, self.guess_up_to = settings.guess_mass, settings.guess_up_to
        self.guesser, self.memory = Guesser(tables), Buffer()
        self.prior = cast("float*", self.memory.zeros(12 * (self.tags + 1)))
        self.tag_counts = self.prior + self.tags + 1
        self.spare = self.tag_counts + self.tags + 1
        self.places, self.draft_memory = self.tables.places, Arena()
        self.draft = self.blank(0, self.tags + 1, self.draft_memory)
        steps = self.counts.tokens + self.counts.tag_count[self.tags]
        for tag in range(self.tags + 1):
            self.prior[self.places[tag]] = max(self.counts.tag_count[tag], 1e-9) / steps

    def describe(self, text: Span, variant: int) -> pointer[Entry]:
        self.guesser.clues.read(text, variant & CASELESS)
        speakers = self.vocabulary.speakers(text, self.guesser.clues.spelling, variant & CASELESS)
        group = self.tables.groups[variant >> GROUP_SHIFT]
        counts, size = self.tag_counts + group.first, group.end - group.first
        memset(self.tag_counts, 0, 4 * self.tags)
        self.vocabulary.add_tags(address(speakers), self.tag_counts)
        seen = speakers.seen if size == self.tags else largest(counts, size)
        if seen <= self.guess_up_to:
            self.guesser.add_guess(self.guess_mass, group, speakers.count == 0, self.tag_counts)
        listed = self.guesser.guesses
        count = shortlist(counts, size, self.cut * largest(counts, size), MOST_CANDIDATES, listed)
        entry = self.new_entry(text, variant, speakers.word, count, 0)
        entry.case = self.case_of(self.guesser.clues.spelling)
        for k in range(count):
            tag = group.first + listed[k].tag
            self.set_candidate(entry.candidates + k, tag, listed[k].weight * self.scale(tag))
            rows = self.own_rows(address(speakers), tag)
            if rows.size and self.cache.keeping:
                entry.candidates[k].context = self.of_word(tag, rows, self.cache.arena)
            elif rows.size:
                entry.candidates[k].context = self.of_word(tag, rows, self.cache.passing)
        return entry

    def own_rows(self, speakers: pointer[Speakers], tag: int) -> Rows:
        """Under the tag, the counts of the frequent spelling that has most; or none."""
        found = stretch(self.counts.all, 0, 0)
        for i in range(speakers.count):
            if self.counts.word_count[speakers.words[i]] >= self.frequent:
                rows = self.counts.rows(speakers.words[i], tag)
                if not found.size or total(rows) > total(found):
                    found = rows
        return found

    def scale(self, tag: int) -> float:
        return 1 / (self.counts.tag_count[tag] + self.guess_mass)

    def general(self, tag: int) -> pointer[Context]:
        """The context of all words under a tag, to which the others fall back.

        What it has for each tag before it is the weight that the emission's mix leaves to P(word | t).
        """
        context = cast("Context*", self.cache.roots[self.tags + 1 + tag])
        if context:
            return context
        counts, types = self.summary.rows(EVERY_WORD, tag), self.summary.rows(WORD_TYPES, tag)
        context = self.blank(tag, 0, self.cache.arena)
        self.give_rows(context, counts, counts, self.cache.arena)
        source = source_of(context)
        source.derived = WORTH_KEEPING_IF_FULL
        source.occurrence = cast("float*", self.cache.arena.allocate(8 * (self.tags + 1)))
        context.before = before = source.occurrence + self.tags + 1
        context.place = self.places[tag]
        for place in range(self.tags + 1):
            before[place], source.occurrence[place] = 1, 0
        for i in range(types.size):
            place, mass = self.places[types.previous[i]], self.emission_mix * max(types.count[i], 1.0)
            share = 1 / (total(after(counts, types.previous[i])) + mass)
            before[place], source.occurrence[place] = mass * share, share
        finish_writes()
        self.cache.roots[self.tags + 1 + tag] = context
        return context

    def new_context(self, tag: int) -> pointer[Context]:
        """The rare words' context, which has a row of its own after any tag that its tag has followed."""
        counts = self.summary.rows(RARE_WORDS, tag)
        context = self.specialised(tag, counts, False, self.cache.arena)
        self.give_rows(context, counts, self.summary.rows(EVERY_WORD, tag), self.cache.arena)
        return context

    def of_word(self, tag: int, counts: Rows, arena: Arena) -> pointer[Context]:
        """A frequent word's context."""
        seen, kinds = total(counts), 0.0
        context = self.specialised(tag, counts, seen < self.common, arena)
        if seen >= self.common:
            self.give_rows(context, counts, counts, arena)
            return context
        for k in range(1, self.met + 1):
            kinds += min(context.neighbours[k].after, 1)
        mix = self.mix_of(seen, kinds)
        context.rows, context.rest = self.general(tag).rows, mix.rest
        for k in range(1, self.met + 1):
            context.neighbours[k].after *= mix.share
        return context

    def specialised(self, tag: int, counts: Rows, with_next: bool, arena: Arena) -> pointer[Context]:
        """A context without rows. Its emissions are the general ones, and more after each tag that it followed.

        If `with_next`, each neighbour's `after` is how often it came next.
        """
        general, numbers = self.general(tag), cast("u16*", self.draft.numbers)
        occurrence, rarity = source_of(general).occurrence, self.counts.tag_count[tag] / max(total(counts), 1e-9)
        memset(numbers, 0, 2 * (self.tags + 1))
        memset(self.draft.neighbours, 0, (1 + self.met) * sizeof(Neighbour))
        self.met = 0
        for i in range(counts.size):
            previous = counts.previous[i]
            self.meet(previous).before += counts.count[i] * rarity * occurrence[self.places[previous]]
            if with_next:
                self.meet(counts.next[i]).after += counts.count[i]
        context = self.blank(tag, self.met, arena)
        context.before, context.place = general.before, general.place
        memcpy(context.numbers, numbers, 2 * (self.tags + 1))
        memcpy(context.neighbours, self.draft.neighbours, (1 + self.met) * sizeof(Neighbour))
        return context

    def meet(self, tag: int) -> pointer[Neighbour]:
        """The draft's neighbour for a tag."""
        number = cast("u16*", self.draft.numbers) + self.places[tag]
        self.met += number[0] == 0
        number[0] = number[0] or self.met
        return self.draft.neighbours + number[0]

    def give_rows(self, context: pointer[Context], counts: Rows, histories: Rows, arena: Arena) -> int:
        size = (self.tags + 2) * sizeof(p_void)
        source = cast("Source*", arena.allocate(sizeof(Source) + size))
        source[0] = Source(counts, histories, self.add_up(counts, self.spare), cast("float*", 0), 0)
        context.rows = cast("float**", memset(source + 1, 0, size))
        return 0

    def add_up(self, counts: Rows, row: p_float) -> Mix:
        """Fills a row with the count of each next tag, and tells how to mix it with a more general one."""
        memset(row, 0, 4 * (self.tags + 1))
        seen = kinds = 0
        for i in range(counts.size):
            place = self.places[counts.next[i]]
            before = row[place]
            row[place] += counts.count[i]
            seen += counts.count[i]
            kinds += min(row[place], 1) - min(before, 1)
        return self.mix_of(seen, kinds)

    def mix_of(self, seen: float, kinds: float) -> Mix:
        mass = self.transition_mix * max(kinds, 1)
        return Mix(1 / (seen + mass), mass / (seen + mass))

    def new_row(self, context: pointer[Context], previous: int) -> p_float:
        """A row is only for this sentence until its context is seen to be wanted often."""
        general = self.general(context.tag)
        if context.rows == general.rows:
            context = general
        source, size, no_history = source_of(context), 4 * (self.tags + 1), self.tags + 1
        tag_before = self.tables.tags_by_place[previous]
        slot = previous if after(source.histories, tag_before).size else no_history
        row = context.rows[slot]
        if not row:
            back = self.prior if context == general else general.rows[slot] or self.new_row(general, slot)
            source.derived += self.tags + 1
            keep = source.derived >= (WORTH_KEEPING_IF_FULL if self.cache.generation.full else WORTH_KEEPING)
            row = cast("float*", self.cache.arena.allocate_lines(size) if keep else self.scratch.allocate(size))
            self.mix_in(source, after(source.counts, tag_before), back, row)
            self.tables.forbid(context.tag, row, self.places)
            if not keep:
                return row
            finish_writes()
        context.rows[previous] = context.rows[slot] = row
        return row

    def plain_row(self, tag: int) -> p_float:
        return self.new_row(self.general(tag), self.tags + 1)

    def place(self, tag: int) -> int:
        return self.places[tag]

    def mix_in(self, source: pointer[Source], counts: Rows, back: p_float, row: p_float) -> None:
        """Two mixes in one pass: `back` into all the context's counts, and that into those after one previous tag."""
        mix, never_zero = self.add_up(counts, row), 1e-20
        rest, share = source.mix.rest * mix.rest, source.mix.share * mix.rest
        for place in range(self.tags + 1):
            row[place] = row[place] * mix.share + back[place] * rest + never_zero
        for i in range(source.counts.size):
            row[self.places[source.counts.next[i]]] += source.counts.count[i] * share

    def log_spelling(self, word: Span, column: int) -> float:
        if not self.charge_spelling or self.columns[column].entry.word >= 0:
            return 0.0
        self.guesser.clues.read(word, False)
        return self.tables.log_spelling(self.guesser.clues.spelling)

    def evidence(self, word: Span, column: int, tag: int) -> list[tuple[str, float]]:
        self.guesser.clues.read(word, self.variants[column - 1] & CASELESS)
        return self.guesser.clues.evidence(self.tables.weights, tag, self.guesser.sums)
