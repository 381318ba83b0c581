"""Reads a decoded lattice back as steps that a person can check."""

from typing import NamedTuple

from cython import address, cast, declare, pointer
from cython.cimports.hmmfilter.search.decoder import Decoder
from cython.cimports.hmmfilter.search.lattice import State, transition
from cython.cimports.hmmfilter.search.narrowing import narrow
from cython.cimports.libc.math import exp, log


class Move(NamedTuple):
    """One step along a path, in natural logs. None is the sentence's start or end."""

    tag: str | None
    previous: str | None
    score: float  # of the whole path up to here
    transition: float
    emission: float


class Trace:
    """Looks at the sentence that the decoder last searched."""

    def __init__(self, decoder: Decoder, labels: tuple[str, ...]) -> None:
        self.decoder, self.labels = decoder, labels
        self.lattice = self.decoder.lattice
        self.lattice.find_rows()
        spellings = [self.decoder.scorer.log_spelling(self.decoder.words[i], i + 1) for i in range(self.lattice.count)]
        self.charges = [0.0, *spellings, 0.0]  # for each column

    def label(self, i: int, state: pointer[State]) -> str | None:
        if 0 < i <= self.lattice.count:
            return self.labels[self.lattice.columns[i].candidates[state.candidate].label]
        return None

    def step(self, i: int, state: pointer[State], before: float) -> Move:
        back = self.lattice.states + self.lattice.columns[i - 1].first + state.back
        passage, emission = log(transition(back, state.place)), log(self.lattice.emission(i, state))
        emission += cast("double", self.charges[i])
        move = self.label(i, state), self.label(i - 1, back), before + passage + emission, passage, emission
        return tuple.__new__(Move, move)  # as Move(*move), without a call into Python

    def path(self) -> list[Move]:
        """The best one: a step for each word, and one to the end."""
        steps: list[Move] = []
        for i in range(1, self.lattice.count + 2):
            steps.append(self.step(i, self.lattice.winner(i), steps[len(steps) - 1].score if steps else 0.0))
        return steps

    def candidates(self) -> list[list[Move]]:
        """For each word, the best step into each candidate, also those that the beam then dropped."""
        found, scores = [], [0.0]
        for i in range(1, self.lattice.count + 1):
            found.append(self.options(i, scores))
            first, before, scores = self.lattice.columns[i].first, scores, []
            for s in range(first, self.lattice.columns[i + 1].first):
                scores.append(self.step(i, self.lattice.states + s, before[self.lattice.states[s].back]).score)
        return found

    def options(self, i: int, scores: list[float]) -> list[Move]:
        column = self.lattice.columns + i
        self.lattice.extend(column)
        groups, state, steps = self.lattice.cell_count // column.count, declare(State), []
        for k in range(column.count):
            best = max([self.lattice.cells[k * groups + group] for group in range(groups)])
            self.lattice.enter_cell(address(state), column, best)
            steps.append(self.step(i, address(state), scores[state.back]))
        return steps

    def force(self, labels: list[int]) -> list[bool]:
        """Leaves one path, through these labels. Tells for each whether it was a candidate."""
        listed = []
        for i in range(self.lattice.count):
            column, label = self.lattice.columns + i + 1, cast("u16", labels[i])
            found = [k for k in range(column.count) if column.candidates[k].label == label]
            if found:
                column.candidates, column.count = column.candidates + cast("int", found[0]), 1
            else:
                narrow(self.decoder.scorer, column, address(label), 1, 0.0)
            listed.append(bool(found))
        self.lattice.viterbi()
        self.lattice.find_rows()
        return listed

    def origin(self, i: int) -> tuple[int, int]:
        """Word i's number in the vocabulary, and that of the choice which narrowed its tags; -1 for none."""
        column = self.lattice.columns + cast("Py_ssize_t", i) + 1
        return column.entry.word, column.choice

    def weights(self, i: int) -> dict[str, float]:
        """Of word i's candidates, out of context."""
        at = cast("Py_ssize_t", i)
        column, factor = self.lattice.columns + at + 1, exp(self.charges[at + 1])
        return {
            self.labels[column.candidates[k].label]: factor * column.candidates[k].weight for k in range(column.count)
        }

    def evidence(self, i: int) -> list[tuple[str, float]]:
        """What in word i's spelling spoke for its winning tag."""
        at = cast("Py_ssize_t", i)
        return self.decoder.scorer.evidence(self.decoder.words[at], at + 1, self.lattice.winner(at + 1).tag)
