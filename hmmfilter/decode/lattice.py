"""Viterbi with a beam, for every method and both orders. It leaves the surviving states for the other searches."""

from cython import cast, declare, p_longlong, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import BACK_BITS, CELL_BITS, MAX_STATES, Bits, State, Token, prefetch
from cython.cimports.hmmfilter.decode.scorer import FORBIDDEN, Scorer


class Lattice:
    """Column i holds `states[tokens[i].first:tokens[i + 1].first]`, sorted by tag and then by previous tag.

    The neighbouring states of a column that have the same history form a group, and compete for the same successors.
    A cell is the best way from one group into one candidate: its score as a double, whose lowest bits are replaced by
    the candidate and the state that it came from, counted downwards. One integer comparison then finds the best cell,
    without a branch, and ties go to the first tag.
    """

    states: pointer[State]
    tokens: pointer[Token]
    cells: p_longlong
    state_room: int
    cell_room: int

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.state_memory, self.cell_memory = scorer, Buffer(), Buffer()

    def viterbi(self) -> int:
        """Finds the best path through the scorer's sentence, with a forbidden step if it must."""
        self.begin()
        column = 1
        while column:
            column = self.advance(column)
            column += column > 0
        self.trace_back()
        return 0

    def advance(self, start: int) -> int:
        """Fills the columns from `start` on. Stops after one that only a forbidden step reaches, and returns it."""
        for i in range(start, self.count + 2):
            token = self.tokens + i
            if token.count == 1 and token.first - (token - 1).first == 1:
                self.pass_through(token)
                state = self.states + token.first
                if self.scorer.constrained and self.transition(state - 1, state) <= FORBIDDEN:
                    return i
            elif self.prune(token, self.extend(token)):
                return i
        return 0

    def begin(self) -> int:
        self.tokens, self.count = self.scorer.tokens, self.scorer.count
        self.make_room(2, 0)
        self.states[0].history = self.scorer.tags & self.scorer.history_mask
        self.enter(self.states, self.tokens, 0, self.states, 0)
        self.states[0].score = 1
        self.tokens[0].first, self.tokens[0].groups, self.tokens[1].first = 0, 1, 1
        return 0

    def make_room(self, states: int, cells: int) -> int:
        if states > self.state_room:
            self.state_room = states + states // 2
            self.states = cast("State*", self.state_memory.reserve(self.state_room * sizeof(State)))
        if cells > self.cell_room:
            self.cell_room = cells
            self.cells = cast("i64*", self.cell_memory.reserve(8 * cells))
        return 0

    def enter(self, state: pointer[State], token: pointer[Token], k: int, before: pointer[State], back: int) -> int:
        """Fills the state that candidate k reaches from `before[back]`, but for its score."""
        candidate, history = token.candidates + k, before[back].history
        arrival = candidate.context.arrivals + history
        if arrival.row <= 0:
            arrival.row = self.scorer.new_row(candidate.context, history)
        state.row = arrival.row
        for line in range(3):  # the next column will read this row
            prefetch(cast("float*", self.scorer.rows.data) + state.row + 16 * line)
        state.emission = candidate.weight * arrival.boost
        state.tag, state.history = candidate.tag, candidate.tag & self.scorer.history_mask
        state.candidate, state.back = k, back
        return 0

    def pass_through(self, token: pointer[Token]) -> int:
        """One state and one candidate leave nothing to weigh."""
        self.make_room(token.first + 1, 0)
        state = self.states + token.first
        self.enter(state, token, 0, state - 1, 0)
        state.score = 1
        token.groups, token[1].first = 1, token.first + 1
        return 0

    def extend(self, token: pointer[Token]) -> int:
        """Fills the token's cells, and returns the best."""
        size, groups = cast("int", token.first - (token - 1).first), (token - 1).groups
        self.cell_count = token.count * groups
        self.make_room(token.first + self.cell_count, self.cell_count)
        before, rows = self.states + (token - 1).first, cast("float*", self.scorer.rows.data)
        value = declare(Bits)
        top = 0
        for k in range(token.count):
            candidate = token.candidates + k
            arrivals, transitions = candidate.context.arrivals, rows + candidate.tag
            weight = cast("double", candidate.weight)
            cells, history, best = self.cells + k * groups, before[0].history, 0
            origin = (1 << CELL_BITS) - 1 - (k << BACK_BITS)
            for s in range(size):
                state = before + s
                value.real = state.score * (weight * arrivals[state.history].boost * transitions[state.row])
                cell = (value.integer & -(1 << CELL_BITS)) | (origin - s)
                new_group = cast("i64", state.history != history)
                cells += new_group
                cells[0] = best = max(best & (new_group - 1), cell)
                top, history = max(top, cell), state.history
        return top

    def prune(self, token: pointer[Token], top: int) -> int:
        """Makes a state of each cell within the beam. True if even the best takes a forbidden step."""
        beam = 0 if token.count == self.scorer.tags <= 40 and self.scorer.constrained else self.scorer.beam
        least = top - (cast("i64", beam) << 52) if beam else 0
        value = declare(Bits)
        value.real = 10 * FORBIDDEN if self.scorer.constrained else 0
        stuck = top < value.integer
        least = least if stuck else max(least, value.integer)  # or a forbidden path could overtake a poor legal one
        cells, kept = self.cells, 0
        for i in range(self.cell_count):
            cell = cells[kept] = cells[i]
            kept += cell >= least
        value.integer = (2046 - (top >> 52)) << 52  # the power of two that brings the best score between 1 and 2
        scale = value.real
        before, states = self.states + (token - 1).first, self.states + token.first
        kept, groups, history = min(kept, MAX_STATES), 0, -1
        for i in range(kept):
            origin = ~cells[i] & ((1 << CELL_BITS) - 1)
            self.enter(states + i, token, origin >> BACK_BITS, before, origin & MAX_STATES)
            value.integer = cells[i] & -(1 << CELL_BITS)
            states[i].score = value.real * scale
            groups += states[i].history != history
            history = states[i].history
        token.groups, token[1].first = groups, token.first + kept
        return stuck

    def trace_back(self) -> None:
        end = self.tokens + self.count + 1
        last, best = self.states + end.first, 0
        for s in range(1, end[1].first - end.first):
            if last[s].score > last[best].score:
                best = s
        for i in range(self.count + 1, -1, -1):
            self.tokens[i].best = best
            best = self.states[self.tokens[i].first + best].back

    def winner(self, i: int) -> pointer[State]:
        return self.states + self.tokens[i].first + self.tokens[i].best

    def transition(self, before: pointer[State], state: pointer[State]) -> float:
        return cast("float*", self.scorer.rows.data)[before.row + state.tag]

    def predecessors(self, i: int, state: pointer[State], first: pointer[int]) -> int:
        """Finds the group that leads to a state of column i: sets its first state, and returns its end."""
        start = end = self.tokens[i - 1].first + state.back
        history = self.states[start].history
        while start > self.tokens[i - 1].first and self.states[start - 1].history == history:
            start -= 1
        while end < self.tokens[i].first and self.states[end].history == history:
            end += 1
        first[0] = start
        return end
