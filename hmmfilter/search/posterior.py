"""Forward-backward over the states that Viterbi left."""

from cython import cast, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.search.lattice import Lattice, transition
from cython.cimports.hmmfilter.search.posterior import Flow
from cython.cimports.libc.math import log, powf


class Posterior:
    """`flows` runs parallel to the lattice's states.

    Viterbi has weighed the best step into each state already, and most states have no other. So the forward pass only
    multiplies each state's score by a gain: how much more all the paths to it bring than the best one. The last
    column's flows add up to `total`, and have been scaled down by exp(`log_factor`).
    """

    flows: pointer[Flow]

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.memory = lattice, Buffer()

    def forward(self) -> int:
        columns, states, count = self.lattice.columns, self.lattice.states, self.lattice.count
        self.flows = flows = cast("Flow*", self.memory.reserve(columns[count + 2].first * sizeof(Flow)))
        flows[0], self.log_factor, self.total = Flow(1, 0, 0, 0, 1), 0.0, 1.0
        for i in range(1, count + 2):
            scale = 1.0
            if self.total > 1e100:  # and so near the limits of a double
                scale, self.log_factor = 1 / self.total, self.log_factor + log(self.total)
            total = 0.0
            for u in range(columns[i].first, columns[i + 1].first):
                flows[u].forward = scale * states[u].score * self.gain(u, columns[i - 1].first)
                flows[u].posterior, total = 0, total + flows[u].forward
            self.total = total
            self.mark_groups(columns[i].first, columns[i + 1].first)
        return 0

    def gain(self, u: int, before: int) -> float:
        """Of state u, whose predecessors' column starts at `before`. Also sets its inflow."""
        states, flows, place = self.lattice.states, self.flows, self.lattice.states[u].place
        back = before + states[u].back
        first = before + flows[back].first
        end, inflow = before + flows[first].end, 0.0
        if end == first + 1:
            flows[u].inflow = 0
            return flows[back].forward / states[back].score
        for s in range(first, end):
            inflow += flows[s].forward * transition(states + s, place)
        flows[u].inflow = inflow
        return inflow / (states[back].score * transition(states + back, place))

    def mark_groups(self, start: int, end: int) -> None:
        """Of one column's states."""
        states, flows, first, last_history = self.lattice.states + start, self.flows + start, 0, -1
        for s in range(end - start):
            history = states[s].place & self.lattice.history_mask
            first = first if history == last_history else s
            flows[s].first, flows[first].end, last_history = first, s + 1, history

    def log_sum(self) -> float:
        """After `forward`: the natural log of the sum over all paths."""
        best = self.lattice.winner(self.lattice.count + 1)
        return self.lattice.log_best() + self.log_factor + log(self.total / best.score)

    def backward(self) -> None:
        """After `forward`: each state hands its posterior back to its predecessors, by their shares."""
        columns, states, flows, count = self.lattice.columns, self.lattice.states, self.flows, self.lattice.count
        for u in range(columns[count + 1].first, columns[count + 2].first):
            flows[u].posterior = flows[u].forward / self.total
        for i in range(count + 1, 0, -1):
            before = columns[i - 1].first
            for u in range(columns[i].first, columns[i + 1].first):
                back = before + states[u].back
                if not flows[u].inflow:
                    flows[back].posterior += flows[u].posterior
                    continue
                group = before + flows[back].first
                for s in range(group, before + flows[group].end):
                    flows[s].posterior += flows[u].posterior * self.share(s, u)

    def share(self, before: int, state: int) -> float:
        """P(the path came through this predecessor | it goes through this state)."""
        states, inflow = self.lattice.states, self.flows[state].inflow
        return self.flows[before].forward * transition(states + before, states[state].place) / inflow if inflow else 1.0

    def confidence(self, i: int, temperature: float) -> float:
        """The probability of column i's winning tag, after each tag's is raised to the power 1 / temperature."""
        column, states = self.lattice.columns + i, self.lattice.states
        end, chosen = column[1].first, states[column.first + column.best].tag
        if states[column.first].tag == states[end - 1].tag:
            return 1.0
        total = own = mass = 0.0
        for u in range(column.first, end):
            mass += self.flows[u].posterior
            if u + 1 == end or states[u + 1].tag != states[u].tag:
                mass = mass if temperature == 1 else powf(mass, 1 / temperature)
                own += mass if states[u].tag == chosen else 0.0
                total, mass = total + mass, 0.0
        return own / total
