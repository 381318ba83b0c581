"""A linear-chain CRF: a word's candidates are the tags that score near its best, given the words around it."""

from cython import address, cast, p_float, p_ulonglong, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import REACH, Advice, Candidate, Context, Entry, Profile, Span, Token
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.model.adviser import Adviser, follow
from cython.cimports.hmmfilter.model.tables import ModelScorer, Tables
from cython.cimports.hmmfilter.model.weights import near_best
from cython.cimports.hmmfilter.model.window import Window, transition_key
from cython.cimports.libc.math import expf
from cython.cimports.libc.string import memcpy, memset


class CrfScorer(ModelScorer):
    """In place of candidates, an entry holds the word's profile and then a row of scores for each offset."""

    scores: p_float
    listed: pointer[Candidate]
    nothing: Span

    def __init__(self, tables: Tables) -> None:
        settings = tables.settings
        ModelScorer.__init__(self, tables, 1, settings.beam, settings.crf_temperature)
        self.weights, self.dictionary = self.tables.weights, self.tables.dictionary
        self.window, self.adviser = Window(tables.vocabulary, tables.model.task, tables.settings), Adviser(tables)
        self.margin, self.limit = settings.crf_margin, settings.crf_candidates
        self.score_memory, self.candidate_memory = Buffer(), Buffer()
        self.profile_memory, self.match_memory, self.key_memory = Buffer(), Buffer(), Buffer()
        self.stride = (self.tags + 3) & -4
        self.scores = cast("float*", self.score_memory.zeros(8 * (self.stride + 4)))
        self.spare = self.scores + self.stride + 4
        self.listed = cast("Candidate*", self.candidate_memory.zeros(sizeof(Candidate) * (self.tags + 1)))
        self.nothing = Span(cast("u8*", self.scores), 0)

    def describe(self, text: Span) -> pointer[Entry]:
        self.window.read(text)
        size = 4 * (2 * REACH + 1) * self.stride
        entry = self.new_entry(self.window.word, 0, sizeof(Profile) + size)
        profile, keys = cast("Profile*", entry.candidates), self.window.features.keys
        profile[0] = self.window.profile
        for place in range(2 * REACH + 1):
            self.window.extract(place - REACH)
            self.weights.locate(keys, self.window.features.count)
            self.weights.add(keys, self.window.features.count, self.cleared())
            memcpy(cast("float*", profile + 1) + place * self.stride, self.spare, 4 * self.stride)
        return entry

    def cleared(self) -> p_float:
        return cast("float*", memset(self.spare, 0, 4 * (self.tags + 1)))

    def read(self, line: Line) -> int:
        ModelScorer.read(self, line)
        profiles = cast("Profile**", self.profile_memory.reserve((line.count + 2 * REACH) * sizeof(p_void))) + REACH
        outside = self.lookup(self.nothing)
        for i in range(-REACH, line.count + REACH):
            profiles[i] = cast("Profile*", (self.tokens[i + 1].entry if 0 <= i < line.count else outside).candidates)
        matches, advice = self.dictionary.match(line, self.match_memory), self.adviser.advise(line)
        keys, size = cast("u64*", self.key_memory.reserve(8 * 32 * self.window.size)), self.window.size
        for start in range(0, line.count, 32):  # several words' look-ups wait for memory together
            end, count = min(start + 32, line.count), 0
            for i in range(start, end):
                if profiles[i].settled < 0:
                    self.window.pair_keys(profiles + i, matches + i, keys + count)
                    count += size
            self.weights.locate(keys, count)
            count = 0
            for i in range(start, end):
                self.score_word(self.tokens + i + 1, profiles + i, keys + count, advice + i if advice else advice)
                count += size if profiles[i].settled < 0 else 0
        return 0

    def score_word(
        self, token: pointer[Token], profiles: pointer[pointer[Profile]], places: p_ulonglong, advice: pointer[Advice]
    ) -> int:
        if profiles[0].settled >= 0:
            return self.settle(token, profiles[0].settled)
        scores, stride = self.scores, self.stride  # a to e: what the five words of the window say of this one
        a, b = cast("float*", (profiles - 2)[0] + 1), cast("float*", (profiles - 1)[0] + 1) + stride
        c, d = cast("float*", profiles[0] + 1) + 2 * stride, cast("float*", profiles[1] + 1) + 3 * stride
        e = cast("float*", profiles[2] + 1) + 4 * stride
        for tag in range(stride):
            scores[tag] = a[tag] + b[tag] + c[tag] + d[tag] + e[tag]
        self.weights.add(places, self.window.size, self.scores)
        if advice:
            follow(advice, self.scores)
        return self.set_candidates(token, near_best(self.scores, self.tags, self.margin, self.limit, self.listed))

    def settle(self, token: pointer[Token], tag: int) -> int:
        self.listed.tag, self.listed.weight = tag, 1
        return self.set_candidates(token, 1)

    def set_candidates(self, token: pointer[Token], count: int) -> int:
        token.candidates, token.count = cast("Candidate*", self.scratch.allocate(count * sizeof(Candidate))), count
        for k in range(count):
            tag = self.listed[k].tag
            token.candidates[k] = Candidate(self.contexts[tag] or self.context(tag), self.listed[k].weight, tag, tag)
        return 0

    def fill_row(self, context: pointer[Context], previous: int, row: p_float) -> int:
        place = transition_key(context.tag)
        self.weights.locate(address(place), 1)
        self.weights.add(address(place), 1, self.cleared())
        for tag in range(self.tags + 1):
            row[tag] = expf(min(max(self.spare[tag], -20), 20))
        return 0

    def evidence(self, word: Span, tag: int) -> list[tuple[str, float]]:
        self.window.read(word)
        return self.window.features.evidence(self.weights, tag, self.scores)
