"""Reads a decoded lattice back as steps that a person can check."""

from typing import NamedTuple

from cython import address, cast, declare, pointer
from cython.cimports.hmmfilter.base.types import BACK_BITS, CELL_BITS, MAX_STATES, State
from cython.cimports.hmmfilter.decode.decoder import Decoder
from cython.cimports.libc.math import log


class Step(NamedTuple):
    """One step of a path, in natural logs. None is the sentence's start or end."""

    tag: str | None
    previous: str | None
    score: float  # of the whole path up to here
    transition: float
    emission: float


class Trace:
    """Looks at the sentence that the decoder last loaded."""

    def __init__(self, decoder: Decoder) -> None:
        self.decoder = decoder
        self.lattice = self.decoder.lattice

    def label(self, i: int, state: pointer[State]) -> str | None:
        if 0 < i <= self.lattice.count:
            return self.decoder.labels[self.lattice.tokens[i].candidates[state.candidate].label]
        return None

    def step(self, i: int, state: pointer[State], before: float) -> Step:
        back = self.lattice.states + self.lattice.tokens[i - 1].first + state.back
        transition, emission = log(self.lattice.transition(back, state)), log(state.emission)
        return Step(self.label(i, state), self.label(i - 1, back), before + transition + emission, transition, emission)

    def path(self) -> list[Step]:
        """The best one: a step for each word, and one to the end."""
        steps: list[Step] = []
        for i in range(1, self.lattice.count + 2):
            steps.append(self.step(i, self.lattice.winner(i), steps[len(steps) - 1].score if steps else 0.0))
        return steps

    def columns(self) -> list[list[Step]]:
        """For each word, the best step into each candidate, also those that the beam then dropped."""
        found, scores = [], [0.0]
        for i in range(1, self.lattice.count + 1):
            found.append(self.options(i, scores))
            first, before, scores = self.lattice.tokens[i].first, scores, []
            for s in range(first, self.lattice.tokens[i + 1].first):
                scores.append(self.step(i, self.lattice.states + s, before[self.lattice.states[s].back]).score)
        return found

    def options(self, i: int, scores: list[float]) -> list[Step]:
        token = self.lattice.tokens + i
        groups = (token - 1).groups
        self.lattice.extend(token)
        state, steps = declare(State), []
        for k in range(token.count):
            best = cast("i64", max([self.lattice.cells[k * groups + group] for group in range(groups)]))
            origin = ~best & ((1 << CELL_BITS) - 1)
            before = self.lattice.states + (token - 1).first
            self.lattice.enter(address(state), token, origin >> BACK_BITS, before, origin & MAX_STATES)
            steps.append(self.step(i, address(state), scores[state.back]))
        return steps

    def force(self, labels: list[int]) -> list[bool]:
        """Leaves one path, through these labels. Tells for each whether it was a candidate."""
        listed = []
        for i in range(self.lattice.count):
            token, label = self.lattice.tokens + i + 1, cast("u16", labels[i])
            found = [k for k in range(token.count) if token.candidates[k].label == label]
            if found:
                token.candidates, token.count = token.candidates + cast("int", found[0]), 1
            else:
                self.decoder.restrictor.restrict(token, address(label), 1, 0.0)
            listed.append(bool(found))
        self.lattice.viterbi()
        return listed

    def origin(self, i: int) -> tuple[int, int]:
        """Word i's number in the vocabulary, and that of the choice which narrowed its tags; -1 for none."""
        word = self.lattice.tokens[cast("Py_ssize_t", i) + 1].entry.word
        return word, self.decoder.restrictor.choice_at(self.decoder.line, i)

    def evidence(self, i: int) -> list[tuple[str, float]]:
        """What in word i's spelling spoke for its winning tag."""
        return self.decoder.scorer.evidence(self.decoder.line.words[i], self.lattice.winner(i + 1).tag)
