"""Forward-backward over the states that Viterbi left."""

from cython import cast, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.search.lattice import Lattice, transition
from cython.cimports.hmmfilter.search.posterior import Flow
from cython.cimports.libc.math import log, powf


class Posterior:
    """`flows` runs parallel to the lattice's states.

    Viterbi has weighed the best step into each state already, and most states have no other. So the forward pass only
    adds what the other steps bring. In the end, the last column's flows add up to `total`,
    and have been scaled down by exp(`log_factor`).
    """

    flows: pointer[Flow]

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.memory = lattice, Buffer()

    def forward(self) -> int:
        columns, states, count = self.lattice.columns, self.lattice.states, self.lattice.count
        self.flows = flows = cast("Flow*", self.memory.reserve(columns[count + 2].first * sizeof(Flow)))
        flows[0], self.log_factor, total = Flow(1, 0, 0, 0, 1), 0, 1.0
        for i in range(1, count + 2):
            before, start, end = columns[i - 1].first, columns[i].first, columns[i + 1].first
            scale, first, last = 1.0, 0, -1
            if total > 1e100:  # and so near the limits of a double
                scale, self.log_factor = 1 / total, self.log_factor + log(total)
            total = 0.0
            for u in range(start, end):
                back = before + states[u].back
                group = before + flows[back].first
                gain, inflow = flows[back].forward / states[back].score, 0.0
                if before + flows[group].end > group + 1:
                    for s in range(group, before + flows[group].end):
                        inflow += flows[s].forward * transition(states + s, states[u].place)
                    gain = inflow / (states[back].score * transition(states + back, states[u].place))
                history = states[u].place & self.lattice.history_mask
                first, last = first if history == last else u - start, history
                flows[u] = Flow(gain * scale * states[u].score, inflow, 0, first, 0)
                flows[start + first].end = u - start + 1
                total += flows[u].forward
        self.total = total
        return 0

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
