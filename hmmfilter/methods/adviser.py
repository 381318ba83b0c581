"""The HMM's opinion of each word, from which the CRF starts. Counts need less data than weights do."""

from cython import cast, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import SharedCache
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.methods.adviser import ADVISED, Advice
from cython.cimports.hmmfilter.methods.hmm import HmmScorer
from cython.cimports.hmmfilter.methods.tagger_tables import Tables
from cython.cimports.hmmfilter.search.lattice import Lattice
from cython.cimports.hmmfilter.search.posterior import Posterior
from cython.cimports.libc.math import logf


class Adviser:
    """A tag's score is weight * log(its posterior / floor), or 0."""

    def __init__(self, tables: Tables, shared: SharedCache) -> None:
        self.weight = tables.settings.advice
        self.floor, self.scorer, self.memory = tables.settings.advice_floor, HmmScorer(tables, shared), Buffer()
        self.lattice = Lattice(self.scorer)
        self.posterior = Posterior(self.lattice)

    def advise(self, words: pointer[Span], count: int) -> pointer[Advice]:
        advice = cast("Advice*", self.memory.zeros(count * sizeof(Advice)))
        if not self.weight:
            return advice
        self.scorer.read(words, count, cast("u32*", 0))
        self.lattice.viterbi()
        self.posterior.forward()
        self.posterior.backward()
        columns, states, certain = self.lattice.columns, self.lattice.states, self.weight * logf(1 / self.floor)
        for i in range(1, count + 1):
            first, end, mass = columns[i].first, columns[i + 1].first, 0.0
            if states[first].tag == states[end - 1].tag:
                advice[i - 1].tags[0], advice[i - 1].scores[0] = states[first].tag, certain
                continue
            for s in range(first, end):
                mass += self.posterior.flows[s].posterior
                if s + 1 == end or states[s + 1].tag != states[s].tag:
                    if mass > self.floor:
                        self.rank(advice + i - 1, states[s].tag, mass)
                    mass = 0.0
        return advice

    def rank(self, advice: pointer[Advice], tag: int, probability: float) -> None:
        """Keeps the best few, best first."""
        score = self.weight * logf(probability / self.floor)
        for k in range(ADVISED - 1, -1, -1):
            if score > advice.scores[k]:
                if k + 1 < ADVISED:
                    advice.tags[k + 1], advice.scores[k + 1] = advice.tags[k], advice.scores[k]
                advice.tags[k], advice.scores[k] = tag, score
