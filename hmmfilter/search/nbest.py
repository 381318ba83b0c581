"""The K best paths through a decoded lattice.

Read from its end, any path follows Viterbi's back pointers but for a few turns, and each turn costs a known amount.
So every path is a better one plus one turn before that one's earliest, and a priority queue lists them in order.
"""

import heapq

from cython import Py_ssize_t, address, cast, sizeof
from cython.cimports.hmmfilter.base.memory import items
from cython.cimports.hmmfilter.search.decoder import Decoder
from cython.cimports.hmmfilter.search.lattice import Product, times, transition
from cython.cimports.hmmfilter.search.scorer import FORBIDDEN
from cython.cimports.libc.math import log


class Paths:
    """A path is a C array of state numbers, one for each column. Queued scores are multiples of the best path's."""

    def __init__(self, decoder: Decoder, labels: tuple[str, ...], wanted: int) -> None:
        self.decoder, self.labels, self.wanted, self.worst = decoder, labels, wanted, -1.0
        self.lattice, self.pushed = self.decoder.lattice, 0
        self.queue: list[tuple[float, int, bytearray | None, int, int]] = []

    def best(self, as_share: bool) -> list[tuple[list[str], float]]:
        """Each path's labels and natural-log score; `as_share` of all paths, or else in full."""
        if not self.lattice.count:
            return [([], 0.0)]
        self.lattice.find_rows()
        end = self.lattice.count + 1
        if as_share:
            self.decoder.posterior.forward()
            log_factor = -self.decoder.posterior.log_sum()
        else:
            log_factor = self.decoder.log_spelling()
        found: list[tuple[list[str], float]] = []
        for state in range(self.lattice.columns[end].first, self.lattice.columns[end + 1].first):
            self.push(self.lattice.states[state].score, None, end, state)
        while self.queue and len(found) < self.wanted:
            cost, _, parent, column, start = heapq.heappop(self.queue)
            path = self.follow(parent, column, start)
            labels, score, legal = self.spell(path)
            if found and not legal:
                break
            found.append((labels, score + log_factor))
            self.push_turns(-cost, path, column)
        return found

    def push(self, score: float, parent: bytearray | None, column: int, state: int) -> int:
        if score > self.worst:
            self.pushed += 1
            heapq.heappush(self.queue, (-score, self.pushed, parent, column, state))
            if len(self.queue) > 2 * self.wanted:
                self.queue = sorted(self.queue)[: self.wanted]
                self.worst = -self.queue[self.wanted - 1][0]
        return 0

    def push_turns(self, score: float, path: bytearray, column: int) -> int:
        steps, states, first = cast("Py_ssize_t*", items(path)), self.lattice.states, 0
        for i in range(column, 1, -1):
            if self.lattice.columns[i].first - self.lattice.columns[i - 1].first == 1:
                continue
            state, back = states + steps[i], states + steps[i - 1]
            end = self.lattice.predecessors(i, state, address(first))
            for s in range(first, end):
                if states + s != back:
                    ratio = states[s].score * transition(states + s, state.place)
                    ratio /= back.score * transition(back, state.place)
                    self.push(score * min(ratio, 1.0), path, i - 1, s)
        return 0

    def follow(self, parent: bytearray | None, column: int, state: int) -> bytearray:
        path = bytearray(parent or (self.lattice.count + 2) * sizeof(Py_ssize_t))
        steps = cast("Py_ssize_t*", items(path))
        for i in range(column, 0, -1):
            steps[i] = state
            state = self.lattice.columns[i - 1].first + self.lattice.states[state].back
        return path

    def spell(self, path: bytearray) -> tuple[list[str], float, bool]:
        steps, labels = cast("Py_ssize_t*", items(path)), []
        score, weakest = Product(0, 1), 1.0
        for i in range(1, self.lattice.count + 2):
            state = self.lattice.states + steps[i]
            step = transition(self.lattice.states + steps[i - 1], state.place)
            score, weakest = times(score, step * self.lattice.emission(i, state)), min(weakest, step)
            if i <= self.lattice.count:
                labels.append(self.labels[self.lattice.columns[i].candidates[state.candidate].label])
        return labels, score.log + log(score.rest), weakest > 2 * FORBIDDEN
