"""Guesses P(tag | word) from spelling: a softmax over tags, fitted to the rare words of the corpus."""

from cython import cast, p_float, p_ulonglong, sizeof
from cython.cimports.hmmfilter.base.hashing import mix
from cython.cimports.hmmfilter.base.memory import Buffer
from cython.cimports.hmmfilter.base.types import Candidate
from cython.cimports.hmmfilter.model.features import Features
from cython.cimports.hmmfilter.model.learner import Learner
from cython.cimports.hmmfilter.model.vocabulary import Vocabulary
from cython.cimports.hmmfilter.model.weights import Weights, softmax
from cython.cimports.libc.math import log
from cython.cimports.libc.string import memset

from hmmfilter.model.data import Model
from hmmfilter.model.settings import Settings


class Guesser:
    def __init__(self, vocabulary: Vocabulary, weights: Weights, settings: Settings) -> None:
        self.vocabulary, self.weights, self.features = vocabulary, weights, Features(vocabulary)
        self.tags, self.limit, self.small_class = self.vocabulary.table.tags, settings.guesses, settings.small_class
        self.margin, self.negligible = -log(settings.cut), settings.negligible
        self.score_memory, self.guess_memory = Buffer(), Buffer()
        self.scores = cast("float*", self.score_memory.zeros(4 * (self.tags + 1)))
        self.guesses = cast("Candidate*", self.guess_memory.zeros(sizeof(Candidate) * (self.tags + 1)))

    def add_guess(self, mass: float, counts: p_float) -> None:
        """Shares `mass` among the tags of the word that `features.spelling` has read.

        The less training met its class (marks, or Latin words in Chinese), the more it goes by that class's tags.
        """
        word_class = self.features.spelling.word_class
        known = self.vocabulary.class_tags + word_class * (self.tags + 1)
        trust, total = min(self.vocabulary.class_share[word_class] / self.small_class, 1.0), 0.0
        for tag in range(self.tags if trust < 1 else 0):
            total += known[tag]
        if total:
            for tag in range(self.tags):
                counts[tag] += mass * (1 - trust * trust) * known[tag] / total
            mass *= trust * trust
        self.features.extract()
        self.weights.locate(self.features.keys, self.features.count)
        memset(self.scores, 0, 4 * (self.tags + 1))
        self.weights.add(self.features.keys, self.features.count, self.scores)
        for i in range(softmax(self.scores, self.tags, self.margin, self.limit, self.guesses)):
            counts[self.guesses[i].tag] += mass * self.guesses[i].weight

    def fit(self, settings: Settings) -> Model:
        """The model with its weights. Words are visited in an order that their spellings alone decide."""
        table = self.vocabulary.table
        learner = Learner(table.model.tags, settings.rate, 0.0)
        examples, starts = Buffer(), []
        for word in range(table.words):
            if table.word_count[word] <= settings.rare:
                self.features.spelling.read(self.vocabulary.line.words[word])
                self.features.extract()
                for i in range(table.start[word], table.start[word + 1]):
                    if i == table.start[word] or table.tag[i] != table.tag[i - 1]:
                        learner.observe(self.features.keys, self.features.count, table.tag[i])
                start = examples.size // 8
                examples.append(self.features.keys, 8 * self.features.count)
                starts.append((mix(self.vocabulary.words[word].twin, 1), word, start, examples.size // 8))
        learner.lay_out(settings)
        places = cast("u64*", examples.reserve(0))
        learner.locate(places, examples.size // 8)
        starts.sort()
        learner.plan(len(starts) * settings.passes, settings.burn_in)
        for _ in range(settings.passes):
            for _, word, start, end in starts:
                learner.tick()
                self.learn(learner, word, places + start, end - start)
        return learner.export(table.model, settings.prune)

    def learn(self, learner: Learner, word: int, places: p_ulonglong, count: int) -> None:
        """The slope is the guess less the word's share of each tag. A word with fractional counts weighs less."""
        learner.score(places, count, self.scores)
        size = softmax(self.scores, self.tags, self.margin, 100, self.guesses)
        times = self.vocabulary.table.word_count[word]
        memset(self.scores, 0, 4 * self.tags)
        for i in range(size):
            self.scores[self.guesses[i].tag] = -self.guesses[i].weight * times
        self.vocabulary.table.add_tags(word, self.scores)
        size = 0
        for tag in range(self.tags):
            self.guesses[size].tag, self.guesses[size].weight = tag, -self.scores[tag] / max(times, 1.0)
            size += abs(self.guesses[size].weight) > self.negligible
        learner.update(places, count, self.guesses, size)


def with_guesser(model: Model, settings: Settings) -> Model:
    return Guesser(Vocabulary(model, settings), Weights(model), settings).fit(settings)
