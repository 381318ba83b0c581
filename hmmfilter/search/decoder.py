"""One thread's searches over one method's scores."""

from cython import p_float, p_uint, pointer
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.search.lattice import Lattice
from cython.cimports.hmmfilter.search.narrowing import widen
from cython.cimports.hmmfilter.search.posterior import Posterior
from cython.cimports.hmmfilter.search.scorer import NO_CHOICE, Scorer


class Decoder:
    """First `read` a sentence, then narrow any of `scorer.columns`, then `search`."""

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.lattice = scorer, Lattice(scorer)
        self.posterior = Posterior(self.lattice)

    def read(self, words: pointer[Span], count: int, hints: p_uint) -> int:
        self.words = words
        return self.scorer.read(words, count, hints)

    def search(self) -> int:
        """Viterbi, which steps back to offer more tags wherever a span scheme leaves it no way on."""
        self.lattice.begin()
        stuck = self.lattice.advance(1)
        while stuck:
            stuck = self.mend(stuck)
        self.lattice.trace_back()
        return 0

    def mend(self, dead_end: int) -> int:
        """Widens the words up to a dead end: 1, 4 and then 16 back, at first sparing those that the user fixed.

        Returns the next column at which the search is stuck, or 0.
        """
        stuck = dead_end
        for override_user in range(2):
            reach = 1
            while reach <= 16:
                first = max(dead_end - reach, 1)
                for i in range(first, min(dead_end, self.lattice.count) + 1):
                    if override_user or self.lattice.columns[i].choice == NO_CHOICE:
                        widen(self.scorer, self.lattice.columns + i)
                stuck = self.lattice.advance(min(first, stuck))
                if not stuck or stuck > dead_end:
                    return stuck
                reach *= 4
        while 0 < stuck <= dead_end:  # the corpus's tags allow no legal path
            stuck = self.lattice.advance(stuck + 1)
        return stuck

    def confidences(self, found: p_float) -> int:
        temperature = self.scorer.temperature
        self.posterior.forward()
        self.posterior.backward()
        for i in range(self.lattice.count):
            known = self.lattice.columns[i + 1].entry.word >= 0  # counts are more overconfident than guesses are
            found[i] = self.posterior.confidence(i + 1, temperature if known else (temperature + 1) / 2)
        return 0

    def log_spelling(self) -> float:
        """The part of every path's log score that the lattice leaves out."""
        total = 0.0
        for i in range(self.lattice.count):
            total += self.scorer.log_spelling(self.words[i], i + 1)
        return total

    def log_sum(self) -> float:
        """The log of the sum over all paths; 0 for a blank line."""
        self.posterior.forward()
        return self.posterior.log_sum() + self.log_spelling() if self.lattice.count else 0.0
