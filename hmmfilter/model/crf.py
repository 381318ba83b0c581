"""A linear-chain CRF: a word's candidates are the tags that score near its best, given the words around it."""

from cython import address, cast, p_float, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import REACH, TRAITS, Candidate, Context, Entry, Span, Token
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.model.adviser import Adviser, follow
from cython.cimports.hmmfilter.model.tables import ModelScorer, Tables
from cython.cimports.hmmfilter.model.weights import add_row, softmax
from cython.cimports.hmmfilter.model.window import Window, transition_key
from cython.cimports.libc.math import expf
from cython.cimports.libc.string import memcpy, memset


class CrfScorer(ModelScorer):
    """In place of candidates, an entry holds the word's traits and then a row of scores for each offset."""

    scores: p_float
    listed: pointer[Candidate]
    nothing: Span

    def __init__(self, tables: Tables) -> None:
        settings = tables.settings
        ModelScorer.__init__(self, tables, 1, settings.beam, settings.crf_temperature)
        self.weights, self.dictionary = self.tables.weights, self.tables.dictionary
        self.window, self.adviser = Window(tables.vocabulary, tables.model.task), Adviser(tables)
        self.margin, self.limit = settings.crf_margin, settings.crf_candidates
        self.score_memory, self.candidate_memory = Buffer(), Buffer()
        self.trait_memory, self.match_memory = Buffer(), Buffer()
        self.scores = cast("float*", self.score_memory.zeros(4 * (self.tags + 1)))
        self.listed = cast("Candidate*", self.candidate_memory.zeros(sizeof(Candidate) * (self.tags + 1)))
        self.nothing = Span(cast("u8*", self.scores), 0)

    def describe(self, text: Span) -> pointer[Entry]:
        self.window.read(text)
        size = 4 * (2 * REACH + 1) * (self.tags + 1)
        entry = self.new_entry(self.window.word, 0, 8 * TRAITS + size)
        traits = cast("u64*", memcpy(entry.candidates, self.window.traits, 8 * TRAITS))
        scores, keys = cast("float*", memset(traits + TRAITS, 0, size)), self.window.features.keys
        for place in range(2 * REACH + 1):
            self.window.extract(place - REACH)
            self.weights.locate(keys, self.window.features.count)
            self.weights.add(keys, self.window.features.count, scores + place * (self.tags + 1))
        return entry

    def read(self, line: Line) -> int:
        ModelScorer.read(self, line)
        traits = cast("u64**", self.trait_memory.reserve((line.count + 2 * REACH) * sizeof(p_void))) + REACH
        outside = self.lookup(self.nothing)
        for i in range(-REACH, line.count + REACH):
            traits[i] = cast("u64*", (self.tokens[i + 1].entry if 0 <= i < line.count else outside).candidates)
        matches = self.dictionary.match(line, self.match_memory)
        advice, keys = self.adviser.advise(line), self.window.features.keys
        for i in range(line.count):
            count = self.window.pair_keys(traits + i, matches + i, keys)
            self.weights.locate(keys, count)
            memset(self.scores, 0, 4 * (self.tags + 1))
            for place in range(2 * REACH + 1):
                own = cast("float*", traits[i + place - REACH] + TRAITS)
                add_row(self.scores, own + place * (self.tags + 1), self.tags)
            self.weights.add(keys, count, self.scores)
            follow(advice + i, self.scores)
            self.set_candidates(
                self.tokens + i + 1, softmax(self.scores, self.tags, self.margin, self.limit, self.listed)
            )
        return 0

    def set_candidates(self, token: pointer[Token], count: int) -> int:
        token.candidates, token.count = cast("Candidate*", self.scratch.allocate(count * sizeof(Candidate))), count
        for k in range(count):
            self.set_candidate(token.candidates + k, self.listed[k].tag, self.listed[k].weight)
        return 0

    def fill_row(self, context: pointer[Context], previous: int, row: p_float) -> int:
        place = transition_key(context.tag)
        self.weights.locate(address(place), 1)
        self.weights.add(address(place), 1, cast("float*", memset(row, 0, 4 * (self.tags + 1))))
        for tag in range(self.tags + 1):
            row[tag] = expf(min(max(row[tag], -20), 20))
        return 0

    def evidence(self, word: Span, tag: int) -> list[tuple[str, float]]:
        self.window.read(word)
        return self.window.features.evidence(self.weights, tag, self.scores)
