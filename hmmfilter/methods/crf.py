"""A linear-chain CRF: a word's candidates are the tags that score near its best, given the words around it."""

from cython import address, cast, declare, p_float, p_short, p_uint, p_ulonglong, p_void, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import SharedCache
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Span, prefetch
from cython.cimports.hmmfilter.features.window import REACH, UNSETTLED, Profile, Window, transition_key
from cython.cimports.hmmfilter.methods.adviser import ADVISED, Advice, Adviser
from cython.cimports.hmmfilter.methods.crf import BATCH, LARGEST_LOG_STEP, SMALL_ROWS
from cython.cimports.hmmfilter.methods.method import CASELESS, Method
from cython.cimports.hmmfilter.methods.tagger_tables import Tables
from cython.cimports.hmmfilter.search.scorer import Candidate, Column, Entry
from cython.cimports.hmmfilter.search.shortlist import near_best
from cython.cimports.libc.math import expf
from cython.cimports.libc.string import memcpy, memset


class CrfScorer(Method):
    """In place of candidates, an entry holds the word's Profile. Its `rows` have the word's scores for each word of
    the window, `stride` numbers apart. They are large, so a full cache leaves them out, and each batch sums its own.
    With many tags, that goes for every unknown word, since few of those come again.
    """

    scores: p_float
    listed: pointer[Candidate]

    def __init__(self, tables: Tables, shared: SharedCache, shared_advice: SharedCache) -> None:
        settings = tables.settings
        Method.__init__(self, tables, shared, 1, settings.beam, settings.crf_temperature)
        self.weights, self.adviser = self.tables.weights, Adviser(tables, shared_advice)
        self.window = Window(tables.vocabulary, tables.outside, settings)
        self.margin, self.limit = settings.crf_margin, settings.crf_candidates
        self.score_memory, self.candidate_memory = Buffer(), Buffer()
        self.profile_memory, self.row_memory, self.key_memory = Buffer(), Buffer(), Buffer()
        self.stride, self.sum_memory = self.weights.stride, Buffer()
        self.row_bytes = 2 * (2 * REACH + 1) * self.stride
        self.scores = cast("float*", self.score_memory.zeros(4 * self.stride))
        self.sums = cast("i16*", self.sum_memory.zeros(2 * self.stride))
        self.listed = cast("Candidate*", self.candidate_memory.zeros(sizeof(Candidate) * (self.tags + 1)))

    def describe(self, text: Span, variant: int) -> pointer[Entry]:
        self.window.read(text, variant & CASELESS)
        worth_room = self.window.speakers.count > 0 or self.row_bytes <= SMALL_ROWS
        room = self.row_bytes if (worth_room and self.cache.has_room()) or not text.size else 0
        entry = self.new_entry(text, variant, self.window.speakers.word, 0, sizeof(Profile) + room)
        entry.case = self.case_of(self.window.clues.spelling)
        profile = cast("Profile*", entry.candidates)
        profile[0] = self.window.profile
        profile.rows = self.sum_rows(cast("i16*", profile + 1)) if room else cast("i16*", 0)
        return entry

    def sum_rows(self, rows: p_short) -> p_short:
        """For the word that the window has read."""
        keys, bounds = declare("unsigned long long[192]"), declare("int[6]")  # MOST_AT_ONCE, and one more than places
        bounds[0] = 0
        for place in range(2 * REACH + 1):  # all are looked up together, so that the waits overlap
            self.window.extract(place - REACH)
            memcpy(keys + bounds[place], self.window.clues.keys, 8 * self.window.clues.count)
            bounds[place + 1] = bounds[place] + self.window.clues.count
        self.weights.locate(cast("u64*", keys), bounds[2 * REACH + 1])
        penalties = self.tables.class_penalties[self.window.clues.spelling.word_class]
        memset(rows, 0, self.row_bytes)
        if penalties and not self.window.speakers.count:
            memcpy(rows + REACH * self.stride, penalties, 2 * self.tags)
        for place in range(2 * REACH + 1):
            count = bounds[place + 1] - bounds[place]
            self.weights.add(cast("u64*", keys) + bounds[place], count, rows + place * self.stride)
        return rows

    def read(self, words: pointer[Span], count: int, hints: p_uint) -> int:
        """For a tagger of units, each hint tells of the known words around the unit."""
        Method.read(self, words, count, hints)
        profiles = cast("Profile**", self.profile_memory.reserve((count + 2 * REACH) * sizeof(p_void))) + REACH
        beyond = self.entry(Span(cast("u8*", self.scores), 0), 0)
        for i in range(-REACH, count + REACH):
            profiles[i] = cast("Profile*", (self.columns[i + 1].entry if 0 <= i < count else beyond).candidates)
        advice, size = self.adviser.advise(words, count), self.window.size
        keys = cast("u64*", self.key_memory.reserve(8 * BATCH * size))
        for batch in range((count + BATCH - 1) // BATCH):
            start = batch * BATCH
            end, places = min(start + BATCH, count), keys
            for i in range(start, end):
                if profiles[i].settled == UNSETTLED:
                    self.window.pair_keys(profiles + i, hints[i] if hints else 0, places)
                    places += size
            self.weights.locate(keys, places - keys)
            rows, places = self.find_rows(words, profiles, start, end), keys
            for i in range(start, end):
                if profiles[i].settled == UNSETTLED:
                    self.score_word(self.columns + i + 1, rows + i - start, places, advice + i)
                    places += size
                else:
                    self.settle(self.columns + i + 1, profiles[i].settled)
        return 0

    def find_rows(
        self, words: pointer[Span], profiles: pointer[pointer[Profile]], start: int, end: int
    ) -> pointer[p_short]:
        """Those of a batch's words, and of the words within reach on either side, which come first."""
        most = BATCH + 2 * REACH
        rows = cast("const i16**", self.row_memory.reserve(most * (sizeof(p_void) + self.row_bytes)))
        for i in range(start - REACH, end + REACH):
            place = i - start + REACH
            rows[place] = profiles[i].rows
            if not rows[place]:
                self.window.read(words[i], self.variants[i] & CASELESS)
                rows[place] = self.sum_rows(cast("i16*", cast("char*", rows + most) + place * self.row_bytes))
            for line in range(0, min(self.row_bytes, 512), 64):  # of the processor's cache
                prefetch(cast("char*", rows[place]) + line)
        return rows

    def score_word(
        self, column: pointer[Column], rows: pointer[p_short], places: p_ulonglong, advice: pointer[Advice]
    ) -> int:
        scores, sums, stride = self.scores, self.sums, self.stride
        far_left, left, own = rows[0], rows[1] + stride, rows[2] + 2 * stride
        right, far_right = rows[3] + 3 * stride, rows[4] + 4 * stride
        for tag in range(stride):
            sums[tag] = far_left[tag] + left[tag] + own[tag] + right[tag] + far_right[tag]
        self.weights.add(places, self.window.size, sums)
        self.weights.as_scores(sums, scores)
        for k in range(ADVISED):
            scores[advice.tags[k]] += advice.scores[k]
        return self.set_candidates(column, near_best(scores, self.tags, self.margin, self.limit, self.listed))

    def settle(self, column: pointer[Column], tag: int) -> int:
        self.listed.tag, self.listed.weight = tag, 1
        return self.set_candidates(column, 1)

    def set_candidates(self, column: pointer[Column], count: int) -> int:
        column.candidates, column.count = cast("Candidate*", self.scratch.allocate(count * sizeof(Candidate))), count
        for k in range(count):
            tag = self.listed[k].tag
            context = cast("Context*", self.cache.roots[tag]) or self.context(tag)
            column.candidates[k] = Candidate(context, self.listed[k].weight, tag, tag)
        return 0

    def weigh_transitions(self, tag: int) -> None:
        """Fills `scores` with the weights of the transitions from a tag."""
        place = transition_key(tag)
        self.weights.locate(address(place), 1)
        self.weights.add(address(place), 1, cast("i16*", memset(self.sums, 0, 2 * self.stride)))
        self.weights.as_scores(self.sums, self.scores)

    def fill_row(self, tag: int, row: p_float) -> int:
        self.weigh_transitions(tag)
        for following in range(self.tags + 1):
            row[following] = expf(min(max(self.scores[following], -LARGEST_LOG_STEP), LARGEST_LOG_STEP))
        return 0

    def evidence(self, word: Span, column: int, tag: int) -> list[tuple[str, float]]:
        self.window.read(word, self.variants[column - 1] & CASELESS)
        return self.window.clues.evidence(self.weights, tag, self.sums)
