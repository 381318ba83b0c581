"""Forward-backward over the states that Viterbi left."""

from cython import address, cast, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.search.lattice import Lattice, transition
from cython.cimports.hmmfilter.search.posterior import Flow
from cython.cimports.libc.math import log, powf


class Posterior:
    """`flows` runs parallel to the lattice's states."""

    flows: pointer[Flow]

    def __init__(self, lattice: Lattice) -> None:
        self.lattice, self.memory = lattice, Buffer()

    def forward(self) -> float:
        """The natural log of the sum over all paths."""
        self.lattice.find_rows()
        columns, states, count = self.lattice.columns, self.lattice.states, self.lattice.count
        self.flows = flows = cast("Flow*", self.memory.reserve(columns[count + 2].first * sizeof(Flow)))
        flows[0] = Flow(1, 1, 0, 0, 0)
        log_total, product, first = 0.0, 1.0, 0
        for i in range(1, count + 2):
            total, before = 0.0, columns[i - 1].first
            for u in range(columns[i].first, columns[i + 1].first):
                inflow = 1e-200  # never 0, since it becomes a divisor
                end = self.lattice.predecessors(i, states + u, address(first))
                for s in range(first, end):
                    inflow += flows[s].forward * transition(states + s, states[u].place)
                flows[u] = Flow(inflow * self.lattice.emission(i, states + u), inflow, 0, first - before, end - before)
                total += flows[u].forward
            for u in range(columns[i].first, columns[i + 1].first):
                flows[u].forward /= total
            product *= total
            if not 1e-50 < product < 1e50:  # a logarithm is taken only when the product nears the limits of a double
                log_total, product = log_total + log(product), 1.0
        return log_total + log(product)

    def backward(self) -> None:
        """After `forward`: each state hands its posterior back to its predecessors, by their shares."""
        columns, flows, count = self.lattice.columns, self.flows, self.lattice.count
        for u in range(columns[count + 1].first, columns[count + 2].first):
            flows[u].posterior = flows[u].forward
        for i in range(count + 1, 0, -1):
            before = columns[i - 1].first
            for u in range(columns[i].first, columns[i + 1].first):
                for s in range(before + flows[u].first, before + flows[u].end):
                    flows[s].posterior += flows[u].posterior * self.share(s, u)

    def share(self, before: int, state: int) -> float:
        """P(the path came through this predecessor | it goes through this state)."""
        states = self.lattice.states
        return self.flows[before].forward * transition(states + before, states[state].place) / self.flows[state].inflow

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
