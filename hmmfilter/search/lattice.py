"""Viterbi with a beam, for every method and both orders. It leaves the surviving states for the other searches."""

from cython import cast, declare, p_longlong, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import prefetch
from cython.cimports.hmmfilter.search.lattice import (
    BACK_BITS,
    EXPONENT_OF_ONE,
    FEW_TAGS,
    FRACTION_BITS,
    MAX_STATES,
    ORIGIN_BITS,
    Bits,
    Product,
    State,
)
from cython.cimports.hmmfilter.search.scorer import FORBIDDEN, Column, Context, Neighbour, Scorer
from cython.cimports.libc.math import log


def times(product: Product, factor: float) -> Product:
    """A logarithm is taken only when the rest nears the limits of a double."""
    rest = product.rest * factor
    return Product(product.log, rest) if 1e-50 < rest < 1e50 else Product(product.log + log(rest), 1)


def neighbour(context: pointer[Context], place: int) -> pointer[Neighbour]:
    return context.neighbours + cast("const u16*", context.numbers)[place]


def transition(state: pointer[State], place: int) -> float:
    """The probability that the tag with this place comes next."""
    return neighbour(state.context, place).after + cast("double", state.context.rest) * state.row[place]


def aptness(context: pointer[Context], history: int) -> float:
    """The factor in an emission that depends on the previous tag."""
    return context.before[history] + neighbour(context, history).before


class Lattice:
    """Column i holds `states[columns[i].first:columns[i + 1].first]`, sorted by tag and then by previous tag.

    The neighbouring states of a column that have the same history form a group, and compete for the same successors.
    A cell is the best way from one group into one candidate: its score as a double, whose lowest bits are replaced by
    its origin (the candidate and the state that it came from, counted downwards). One integer comparison then finds
    the best cell, and ties go to the first tag. Most of tagging's time is spent here, so the loops avoid branches.
    """

    states: pointer[State]
    columns: pointer[Column]
    cells: p_longlong
    state_room: int
    cell_room: int

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.state_memory, self.cell_memory = scorer, Buffer(), Buffer()
        self.history_mask = self.scorer.history_mask

    def history(self, state: pointer[State]) -> int:
        """What the next column remembers of a state: its tag's place, or 0 in a first-order method."""
        return state.place & self.history_mask

    def viterbi(self) -> int:
        """Finds the best path through the scorer's sentence, with a forbidden step if it must."""
        self.begin()
        stuck = self.advance(1)
        while stuck:
            stuck = self.advance(stuck + 1)
        self.trace_back()
        return 0

    def begin(self) -> int:
        self.columns, self.count = self.scorer.columns, self.scorer.count
        self.make_room(2, 0)
        self.enter(self.states, self.columns, 0, 0)
        self.find_row(self.states, self.states)
        self.states[0].score = 1
        self.columns[0].first, self.columns[1].first = 0, 1
        return 0

    def advance(self, start: int) -> int:
        """Fills the columns from `start` on. Stops after one that only a forbidden step reaches, and returns it."""
        for i in range(start, self.count + 2):
            column = self.columns + i
            if column.count == 1 and column.first - (column - 1).first == 1:  # there is nothing to weigh
                self.make_room(column.first + 1, 0)
                state = self.states + column.first
                self.enter(state, column, 0, 0)
                state.score, state.row, column[1].first = 1, cast("float*", 0), column.first + 1
                if self.scorer.constrained or (i <= self.count and column[1].count > 1):
                    self.find_row(state, state - 1)
                if self.scorer.constrained and (state - 1).row[state.place] <= FORBIDDEN:
                    return i
            elif self.prune(column, self.extend(column)):
                return i
        return 0

    def make_room(self, states: int, cells: int) -> int:
        if states > self.state_room:
            self.state_room = states + states // 2
            self.states = cast("State*", self.state_memory.reserve(self.state_room * sizeof(State)))
        if cells > self.cell_room:
            self.cell_room = cells
            self.cells = cast("i64*", self.cell_memory.reserve(8 * cells))
        return 0

    def enter(self, state: pointer[State], column: pointer[Column], k: int, back: int) -> None:
        """Fills a state of candidate k, but for its score and its row."""
        context = column.candidates[k].context
        state.context, state.tag, state.place = context, context.tag, context.place
        state.candidate, state.back = k, back

    def find_row(self, state: pointer[State], before: pointer[State]) -> int:
        context, history = cast("Context*", state.context), self.history(before)
        state.row = context.rows[history] or self.scorer.new_row(context, history)
        prefetch(state.row)
        return 0

    def find_rows(self) -> int:
        """Viterbi does without the row of a state that has no rival and one way on. A path's score needs them."""
        for i in range(1, self.count + 1):
            state = self.states + self.columns[i].first
            if not state.row:
                self.find_row(state, state - 1)
        return 0

    def enter_cell(self, state: pointer[State], column: pointer[Column], cell: int) -> int:
        origin = ~cell & ((1 << ORIGIN_BITS) - 1)
        self.enter(state, column, origin >> BACK_BITS, origin & MAX_STATES)
        return self.find_row(state, self.states + (column - 1).first + (origin & MAX_STATES))

    def extend(self, column: pointer[Column]) -> int:
        """Fills `cells[:cell_count]` for the column, and returns the best."""
        size = cast("int", column.first - (column - 1).first)
        room = column.count * (min(size, self.scorer.tags + 1) if self.history_mask else 1)
        self.make_room(column.first + room, room)
        before, cells = self.states + (column - 1).first, self.cells
        value = declare(Bits)
        top, count, second_order = 0, -1, self.history_mask != 0
        for k in range(column.count):
            candidate = column.candidates + k
            context, place = candidate.context, candidate.context.place
            weight = cast("double", candidate.weight)
            group, best = -1, 0
            origin = (1 << ORIGIN_BITS) - 1 - (k << BACK_BITS)
            for s in range(size):
                state, history = before + s, self.history(before + s)
                if second_order:  # the compiler makes a loop for each order
                    value.real = state.score * (weight * aptness(context, history) * transition(state, place))
                else:  # its contexts add nothing to their rows
                    value.real = state.score * (weight * state.row[place])
                cell = (value.integer & -(1 << ORIGIN_BITS)) | (origin - s)
                new_group = cast("i64", history != group)
                count += new_group
                cells[count] = best = max(best & (new_group - 1), cell)  # a new group's best starts at 0
                top, group = max(top, cell), history
        self.cell_count = count + 1
        return top

    def prune(self, column: pointer[Column], top: int) -> int:
        """Makes a state of each cell within the beam. True if even the best takes a forbidden step."""
        value = declare(Bits)
        least = top - (cast("i64", self.scorer.beam) << FRACTION_BITS) if self.scorer.beam else 0
        stuck = False
        if self.scorer.constrained:
            if column.count == self.scorer.tags <= FEW_TAGS:
                least = 0
            value.real = 10 * FORBIDDEN
            stuck = top < value.integer
            if not stuck:  # or a forbidden path could overtake a poor legal one
                least = max(least, value.integer)
        cells, kept = self.cells, 0
        for i in range(self.cell_count):
            cell = cells[kept] = cells[i]
            kept += cell >= least
        value.integer = (2 * EXPONENT_OF_ONE - (top >> FRACTION_BITS)) << FRACTION_BITS
        scale = value.real  # the power of two that brings the best score between 1 and 2
        states, kept = self.states + column.first, min(kept, MAX_STATES)
        for i in range(kept):
            self.enter_cell(states + i, column, cells[i])
            value.integer = cells[i] & -(1 << ORIGIN_BITS)
            states[i].score = value.real * scale
        column[1].first = column.first + kept
        return stuck

    def emission(self, i: int, state: pointer[State]) -> float:
        """Of a state of column i."""
        history = self.history(self.states + self.columns[i - 1].first + state.back)
        return self.columns[i].candidates[state.candidate].weight * aptness(state.context, history)

    def trace_back(self) -> None:
        end = self.columns + self.count + 1
        last, best = self.states + end.first, 0
        for s in range(1, end[1].first - end.first):
            if last[s].score > last[best].score:
                best = s
        for i in range(self.count + 1, -1, -1):
            self.columns[i].best = best
            best = self.states[self.columns[i].first + best].back

    def winner(self, i: int) -> pointer[State]:
        return self.states + self.columns[i].first + self.columns[i].best

    def log_best(self) -> float:
        """The natural log of the best path's score."""
        self.find_rows()
        score = Product(0, 1)
        for i in range(1, self.count + 2):
            state = self.winner(i)
            score = times(score, transition(self.winner(i - 1), state.place) * self.emission(i, state))
        return score.log + log(score.rest)

    def predecessors(self, i: int, state: pointer[State], first: pointer[int]) -> int:
        """Finds the group that leads to a state of column i: sets its first state, and returns its end."""
        start = end = self.columns[i - 1].first + state.back
        history = self.history(self.states + start)
        while start > self.columns[i - 1].first and self.history(self.states + start - 1) == history:
            start -= 1
        while end < self.columns[i].first and self.history(self.states + end) == history:
            end += 1
        first[0] = start
        return end
