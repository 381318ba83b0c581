"""Stochastic gradient steps on -log P(tags | words), a sentence at a time, over the decoder's own lattice."""

from collections.abc import Iterable

from cython import Py_ssize_t, address, cast, sizeof
from cython.cimports.hmmfilter.base.cache import SharedCache
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.features.window import transition_key
from cython.cimports.hmmfilter.methods.crf import CrfScorer
from cython.cimports.hmmfilter.methods.tagger_tables import Tables
from cython.cimports.hmmfilter.search.lattice import Lattice
from cython.cimports.hmmfilter.search.posterior import Posterior
from cython.cimports.hmmfilter.search.scorer import Candidate
from cython.cimports.hmmfilter.search.shortlist import largest, near_best
from cython.cimports.hmmfilter.store.weights import MOST_AT_ONCE
from cython.cimports.hmmfilter.train.crf_examples import Examples
from cython.cimports.hmmfilter.train.learner import Learner
from cython.cimports.libc.math import exp, log

from hmmfilter.train.settings import Learning


class LearningScorer(CrfScorer):
    """Its transitions are a learner's."""

    learner: Learner

    def weigh_transitions(self, tag: int) -> None:
        place = self.learner.find(transition_key(tag))
        self.learner.add(address(place), 1, self.scores)


class CrfTrainer:
    """`places[bounds[i - 1]:bounds[i]]` are the features of the current sentence's column i that escaped dropout."""

    def __init__(self, tables: Tables, examples: Examples, settings: Learning) -> None:
        self.examples, self.tags, self.negligible = examples, len(tables.part.tags), settings.negligible
        self.learner = Learner(self.tags + 1, settings.crf_rate, settings.crf_dropout)
        never_full = SharedCache(1 << 60, roots=2 * (self.tags + 1))
        self.scorer = LearningScorer(tables, never_full, never_full)
        self.scorer.learner, self.scorer.beam = self.learner, 0
        self.lattice = Lattice(self.scorer)
        self.posterior = Posterior(self.lattice)
        self.places, self.bounds, self.slope_memory, self.changed = Buffer(), Buffer(), Buffer(), Buffer()
        self.slope_memory.zeros((self.tags + 1) * sizeof(Candidate))
        self.observe()
        self.learner.lay_out(settings)
        self.learner.plan(len(examples.sentences) * settings.crf_passes, settings.burn_in)
        self.learner.locate(cast("u64*", self.examples.keys.data), self.examples.keys.size // 8)

    def observe(self) -> int:
        keys = cast("u64*", self.places.reserve(8 * MOST_AT_ONCE))
        for first, count in self.examples.sentences:
            self.scorer.count = count
            for i in range(1, count + 2):
                if i <= count:
                    self.learner.observe(keys, self.examples.gather(first + i - 1, keys), self.gold(first, i))
                keys[0] = transition_key(self.gold(first, i - 1))
                self.learner.observe(keys, 1, self.gold(first, i))
        return 0

    def gold(self, first: int, i: int) -> int:
        return self.examples.at(first + i - 1).tag if 0 < i <= self.scorer.count else self.tags

    def step(self, first: int, count: int, learn: bool) -> float:
        """Learns from a sentence, or else returns its loss."""
        self.scorer.start(count)
        self.places.size = 0
        self.bounds.zeros((count + 1) * sizeof(Py_ssize_t))
        gold_score = 0.0
        for i in range(1, count + 1):
            gold_score += self.score_word(i, first + i - 1)
        self.lattice.viterbi()
        self.posterior.forward()
        if not learn:
            for i in range(1, count + 2):
                gold_score += log(self.scorer.context(self.gold(first, i - 1)).rows[0][self.gold(first, i)])
            return self.posterior.log_sum() - gold_score
        self.learner.tick()
        self.posterior.backward()
        changed = cast("u8*", self.changed.zeros(self.tags + 1))
        for i in range(1, count + 2):
            self.learn_transitions(i, self.gold(first, i - 1), self.gold(first, i))
            if i <= count:
                self.learn_word(i, self.gold(first, i))
        return self.refresh([tag for tag in range(self.tags + 1) if changed[tag]])

    def score_word(self, i: int, example: int) -> float:
        """Sets column i's candidates, the right tag always among them, and returns the log of that tag's weight."""
        places = cast("u64*", self.places.extend(8 * MOST_AT_ONCE))
        kept = self.learner.thin(places, self.examples.gather(example, places))
        self.places.size -= 8 * (MOST_AT_ONCE - kept)
        cast("Py_ssize_t*", self.bounds.data)[i] = self.places.size // 8
        scores, listed, gold = self.scorer.scores, self.scorer.listed, self.examples.at(example).tag
        if self.examples.at(example).start < 0:
            return self.scorer.settle(self.scorer.columns + i, gold)
        self.learner.score(places, kept, scores)
        scores[gold] = max(scores[gold], largest(scores, self.tags) - self.scorer.margin + 0.01)  # just inside
        count = near_best(scores, self.tags, self.scorer.margin, self.scorer.limit, listed)
        k = 0
        while k < count and listed[k].tag < gold:
            k += 1
        if k == count or listed[k].tag != gold:  # it missed the limit, so it takes the place of a neighbour
            k = min(k, count - 1)
            listed[k].weight *= exp(scores[gold] - scores[listed[k].tag])
            listed[k].tag = gold
        self.scorer.set_candidates(self.scorer.columns + i, count)
        return log(listed[k].weight)

    def learn_word(self, i: int, gold: int) -> int:
        """The slope in a tag's score is its posterior, less 1 for the right tag."""
        slopes, size = cast("Candidate*", self.slope_memory.data), 0
        for s in range(self.lattice.columns[i].first, self.lattice.columns[i + 1].first):
            slopes[size].tag = self.lattice.states[s].tag
            slopes[size].weight = self.posterior.flows[s].posterior - (1 if slopes[size].tag == gold else 0)
            size += abs(slopes[size].weight) > self.negligible
        bounds = cast("Py_ssize_t*", self.bounds.data)
        self.learner.update(cast("u64*", self.places.data) + bounds[i - 1], bounds[i] - bounds[i - 1], slopes, size)
        return 0

    def learn_transitions(self, i: int, gold_before: int, gold: int) -> int:
        """Likewise for each edge into column i."""
        slopes, columns, states = cast("Candidate*", self.slope_memory.data), self.lattice.columns, self.lattice.states
        for s in range(columns[i - 1].first, columns[i].first):
            if states[s].tag != gold_before and self.posterior.flows[s].posterior <= self.negligible:
                continue
            size = 0
            for u in range(columns[i].first, columns[i + 1].first):
                right = 1 if states[s].tag == gold_before and states[u].tag == gold else 0
                slopes[size].tag = states[u].tag
                slopes[size].weight = self.posterior.flows[u].posterior * self.posterior.share(s, u) - right
                size += abs(slopes[size].weight) > self.negligible
            if size:
                place = self.learner.find(transition_key(states[s].tag))
                self.learner.update(address(place), 1, slopes, size)
                self.changed.data[states[s].tag] = 1
        return 0

    def refresh(self, tags: Iterable[int]) -> int:
        """Derives the cached transitions from these tags again."""
        for tag in tags:
            row = self.scorer.context(tag).rows[0]
            if row:
                self.scorer.derive_row(tag, row)
        return 0
