"""The HMM's opinion of each word, from which the CRF starts. Counts need less data than weights do."""

from cython import cast, p_float, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import ADVISED, Advice
from cython.cimports.hmmfilter.decode.lattice import Lattice
from cython.cimports.hmmfilter.decode.posterior import Posterior
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.model.hmm import HmmScorer
from cython.cimports.libc.math import logf

from hmmfilter.model.tables import Tables


def follow(advice: pointer[Advice], scores: p_float) -> None:
    for k in range(ADVISED):
        scores[advice.tags[k]] += advice.scores[k]


class Adviser:
    """A tag's score is weight * log(its posterior / floor), or 0."""

    def __init__(self, tables: Tables) -> None:
        self.weight = tables.settings.advice
        self.floor, self.scorer, self.memory = tables.settings.advice_floor, HmmScorer(tables), Buffer()
        self.lattice = Lattice(self.scorer)
        self.posterior = Posterior(self.lattice)

    def advise(self, line: Line) -> pointer[Advice]:
        """For each word, or a null pointer."""
        if not self.weight:
            return cast("Advice*", 0)
        advice = cast("Advice*", self.memory.zeros(line.count * sizeof(Advice)))
        self.scorer.read(line)
        self.lattice.viterbi()
        self.posterior.forward()
        self.posterior.backward()
        tokens, states = self.lattice.tokens, self.lattice.states
        for i in range(1, line.count + 1):
            mass = 0.0
            for s in range(tokens[i].first, tokens[i + 1].first):
                mass += self.posterior.flows[s].posterior
                if s + 1 == tokens[i + 1].first or states[s + 1].tag != states[s].tag:
                    self.rank(advice + i - 1, states[s].tag, mass)
                    mass = 0.0
        return advice

    def rank(self, advice: pointer[Advice], tag: int, probability: float) -> None:
        """Keeps the best few, best first."""
        score = self.weight * logf(max(probability / self.floor, 1))
        for k in range(ADVISED - 1, -1, -1):
            if score > advice.scores[k]:
                if k + 1 < ADVISED:
                    advice.tags[k + 1], advice.scores[k + 1] = advice.tags[k], advice.scores[k]
                advice.tags[k], advice.scores[k] = tag, score
