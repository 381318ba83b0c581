"""What a method puts on the lattice: each word's candidates, and the rows of transitions between them.

Scores are plain probabilities, not logs. Everything is derived on first use and kept in a cache that all threads share,
so loading a model is quick. The scorer itself is one thread's scratch. A method defines the last six functions.
"""

from cython import address, cast, gil, p_float, p_uint, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import Cache, SharedCache
from cython.cimports.hmmfilter.base.memory import ALIGNMENT, LINE, Arena, Buffer
from cython.cimports.hmmfilter.base.types import Span, finish_writes, prefetch
from cython.cimports.hmmfilter.search.scorer import (
    NO_CHOICE,
    NOT_ASKED,
    Candidate,
    Column,
    Context,
    Entry,
    Neighbour,
)
from cython.cimports.libc.string import memset

FORBIDDEN = 1e-37  # the transition that a span scheme rules out: below any real step, yet never a dead end
ONE = 1  # for a context's `before` to point at, where the previous tag makes no difference


class Scorer:
    """`columns[1:count + 1]` are the current sentence's words, between two boundaries.

    With T tags, tag T is the sentence boundary, and a row has T + 1 numbers. The cache's first T + 1 roots are the
    contexts of the tags. `variants` says for each word which of its entries is wanted; their meaning is the method's.
    """

    columns: pointer[Column]
    boundary: Candidate

    def __init__(self, shared: SharedCache, tags: int, order: int, beam: int, temperature: float) -> None:
        self.tags, self.history_mask = tags, 0xFFFF if order == 2 else 0
        self.beam, self.temperature = beam, temperature
        self.cache, self.scratch = Cache(shared), Arena()
        self.column_memory, self.variant_memory = Buffer(), Buffer()

    def start(self, count: int) -> int:
        """Begins a sentence."""
        self.cache.renew()
        self.scratch.reuse()
        self.count = count
        self.columns = cast("Column*", self.column_memory.reserve((count + 3) * sizeof(Column)))
        self.variants = cast("u32*", self.variant_memory.zeros(4 * count))
        self.set_candidate(address(self.boundary), self.tags, 1.0)
        self.columns[0].candidates = self.columns[count + 1].candidates = address(self.boundary)
        self.columns[0].count = self.columns[count + 1].count = 1
        return 0

    def read(self, words: pointer[Span], count: int, hints: p_uint) -> int:
        """Fills the columns. `hints` is null, or has a number for each word from an earlier step."""
        self.start(count)
        return self.look_up(words)

    def look_up(self, words: pointer[Span]) -> int:
        found, columns = self.cache.find_all(words, self.variants, self.count), self.columns + 1
        for i in range(self.count):
            entry = cast("Entry*", found[i]) or self.entry(words[i], self.variants[i])
            columns[i].entry, columns[i].choice = entry, NO_CHOICE
            columns[i].candidates, columns[i].count = entry.candidates, entry.count
            for k in range(entry.count):  # the search will soon want their contexts
                for line in range(3):
                    prefetch(cast("char*", entry.candidates[k].context) + LINE * line)
        return 0

    def entry(self, word: Span, variant: int) -> pointer[Entry]:
        found = cast("Entry*", self.cache.find(word, variant))
        if not found:
            found = self.describe(word, variant)
            self.cache.publish(found)
        return found

    def new_entry(self, text: Span, variant: int, word: int, count: int, extra: int) -> pointer[Entry]:
        """With room for `count` candidates, and `extra` bytes after them."""
        size = sizeof(Entry) - sizeof(Candidate) + count * sizeof(Candidate) + extra
        entry = cast("Entry*", self.cache.new_item(text, variant, size))
        entry.word, entry.count, entry.case = word, count, 0
        entry.listed = entry.rule = NOT_ASKED
        return entry

    def context(self, tag: int) -> pointer[Context]:
        """The one shared by all words that have none of their own."""
        found = cast("Context*", self.cache.roots[tag])
        if not found:
            found = self.new_context(tag)
            finish_writes()
            self.cache.roots[tag] = found
        return found

    def blank(self, tag: int, neighbours: int, arena: Arena) -> pointer[Context]:
        """A context without rows. It has room for so many neighbours right after it, to be fetched with it."""
        size = (sizeof(Context) + 2 * self.tags + ALIGNMENT - 1) & -ALIGNMENT  # rounded up
        whole = size + (1 + neighbours) * sizeof(Neighbour)
        context = cast("Context*", memset(arena.allocate(whole), 0, whole))
        context.before, context.neighbours = address(ONE), cast("Neighbour*", cast("char*", context) + size)
        context.rest, context.tag, context.place = 1, tag, tag
        return context

    def set_candidate(self, candidate: pointer[Candidate], tag: int, weight: float) -> int:
        candidate[0] = Candidate(self.context(tag), weight, tag, tag)
        return 0

    def describe(self, word: Span, variant: int) -> pointer[Entry]:
        with gil:
            raise NotImplementedError

    def new_context(self, tag: int) -> pointer[Context]:
        """This one, for a first-order method, has one row."""
        context = self.blank(tag, 0, self.cache.arena)
        context.rows = cast("float**", self.cache.arena.allocate(sizeof(p_void)))
        context.rows[0] = cast("float*", 0)
        return context

    def new_row(self, context: pointer[Context], previous: int) -> p_float:
        """One that `context.rows` lacks. It is good for this sentence, and for good if it is put there."""
        with gil:
            raise NotImplementedError

    def scale(self, tag: int) -> float:
        """What turns P(tag | word) into a candidate's weight, up to a factor that all tags share."""
        return 1.0

    def log_spelling(self, word: Span, column: int) -> float:
        """The log of a factor in the word's emission that is the same for every tag, and that the search leaves out."""
        return 0.0

    def evidence(self, word: Span, column: int, tag: int) -> list[tuple[str, float]]:
        """What in the word's spelling spoke for or against the tag."""
        return []
