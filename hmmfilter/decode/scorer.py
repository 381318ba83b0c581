"""What a method puts on the lattice: each word's candidates, and the rows of transitions between them.

Scores are plain probabilities, not logs. Everything is derived on first use and kept in a bounded cache, so loading a
model is quick. A scorer belongs to one thread. Subclasses define the last five methods.
"""

from cython import address, cast, gil, p_float, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import Map, hash_text
from cython.cimports.hmmfilter.base.memory import Arena, Buffer, out_of_memory
from cython.cimports.hmmfilter.base.types import UNSEARCHED, Arrival, Candidate, Context, Entry, Span, Token, prefetch
from cython.cimports.hmmfilter.formats.line import Line

FORBIDDEN = 1e-37  # the transition that a span scheme rules out: below any real step, yet never a dead end


class Scorer:
    """`tokens[1:count + 1]` are the current sentence's words, between two boundaries."""

    tokens: pointer[Token]
    contexts: pointer[pointer[Context]]
    boundary: Candidate

    def __init__(self, tags: int, order: int, beam: int, temperature: float, budget: int) -> None:
        self.tags, self.history_mask, self.budget = tags, 0xFFFF if order == 2 else 0, budget
        self.beam, self.temperature = beam, temperature
        self.cache, self.arena, self.scratch = Map(), Arena(), Arena()
        self.rows, self.token_memory, self.context_memory = Buffer(), Buffer(), Buffer()
        self.forget()

    def forget(self) -> int:
        self.cache.clear()
        self.arena.clear()
        self.rows.zeros(4)  # so that no row begins at 0
        self.contexts = cast("Context**", self.context_memory.zeros(2 * (self.tags + 1) * sizeof(p_void)))
        return 0

    def start(self, count: int) -> int:
        """Begins a sentence. Only here is the cache emptied, when nothing points into it."""
        if self.arena.size + self.rows.size + 48 * self.cache.count > self.budget:
            self.forget()
        self.scratch.clear()
        self.count = count
        self.tokens = cast("Token*", self.token_memory.reserve((count + 3) * sizeof(Token)))
        self.set_candidate(address(self.boundary), self.tags, 1.0)
        self.tokens[0].candidates = self.tokens[count + 1].candidates = address(self.boundary)
        self.tokens[0].count = self.tokens[count + 1].count = 1
        return 0

    def read(self, line: Line) -> int:
        self.start(line.count)
        words, tokens, slots, mask = line.words, self.tokens + 1, self.cache.slots, self.cache.mask
        for i in range(line.count):  # each loop asks for the memory that the next one reads
            tokens[i].key = hash_text(words[i])
            prefetch(slots + (tokens[i].key & mask))
        for i in range(line.count):
            slot = self.cache.slots + (tokens[i].key & self.cache.mask)
            entry = cast("Entry*", cast("size_t", slot.value))
            tokens[i].entry = entry if slot.key == tokens[i].key and entry else self.lookup(words[i])
            prefetch(tokens[i].entry)
        for i in range(line.count):
            tokens[i].candidates, tokens[i].count = tokens[i].entry.candidates, tokens[i].entry.count
        return 0

    def lookup(self, word: Span) -> pointer[Entry]:
        slot = self.cache.insert(hash_text(word))
        if not slot.value:
            slot.value = cast("size_t", self.describe(word))
        return cast("Entry*", cast("size_t", slot.value))

    def new_entry(self, word: int, count: int, size: int) -> pointer[Entry]:
        """With `size` bytes for its candidates."""
        entry = cast("Entry*", self.arena.allocate(sizeof(Entry) - sizeof(Candidate) + size))
        entry.word, entry.count, entry.choice = word, count, UNSEARCHED
        return entry

    def new_context(self, tag: int) -> pointer[Context]:
        arrivals = (self.tags & self.history_mask) + 1
        context = cast("Context*", self.arena.allocate(sizeof(Context) + (arrivals - 1) * sizeof(Arrival)))
        context.tag = tag
        for previous in range(arrivals):
            context.arrivals[previous] = Arrival(1, 0)
        return context

    def context(self, tag: int) -> pointer[Context]:
        """The one shared by all words that have none of their own."""
        if not self.contexts[tag]:
            context = self.new_context(tag)
            self.fill_context(context)
            self.contexts[tag] = context
        return self.contexts[tag]

    def set_candidate(self, candidate: pointer[Candidate], tag: int, weight: float) -> int:
        candidate[0] = Candidate(self.context(tag), weight, tag, tag)
        return 0

    def new_row(self, context: pointer[Context], previous: int) -> int:
        """Derives the row for a previous tag, and returns where it begins. All rows may move."""
        start = self.rows.size // 4
        if start >> 31:
            out_of_memory()
        self.derive_row(context, previous, cast("float*", self.rows.extend(4 * (self.tags + 1))))
        return start

    def describe(self, word: Span) -> pointer[Entry]:
        with gil:
            raise NotImplementedError

    def fill_context(self, context: pointer[Context]) -> int:
        return 0

    def derive_row(self, context: pointer[Context], previous: int, row: p_float) -> int:
        with gil:
            raise NotImplementedError

    def scale(self, tag: int) -> float:
        """What turns P(tag | word) into a candidate's weight, up to a factor that all tags share."""
        return 1.0

    def evidence(self, word: Span, tag: int) -> list[tuple[str, float]]:
        """What in the word's spelling spoke for or against the tag."""
        return []
