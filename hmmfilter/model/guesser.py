"""Guesses P(tag | word) from spelling: a softmax over tags, fitted to the rare words of the corpus."""

from typing import Any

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

from hmmfilter.model.settings import Settings


class Guesser:
    def __init__(self, vocabulary: Vocabulary, weights: Weights, settings: Settings) -> None:
        self.vocabulary, self.weights, self.features = vocabulary, weights, Features(vocabulary)
        self.tags, self.limit, self.small_class = self.vocabulary.table.tags, settings.guesses, settings.small_class
        self.margin, self.negligible = -log(settings.cut), settings.negligible
        self.score_memory, self.guess_memory = Buffer(), Buffer()
        self.scores = cast("float*", self.score_memory.zeros(4 * (self.tags + 1)))
        self.guesses = cast("Candidate*", self.guess_memory.zeros(sizeof(Candidate) * (self.tags + 1)))

    def predict(self, places: p_ulonglong, count: int, limit: int) -> int:
        memset(self.scores, 0, 4 * (self.tags + 1))
        self.weights.add(places, count, self.scores)
        return softmax(self.scores, self.tags, self.margin, limit, self.guesses)

    def add_guess(self, mass: float, counts: p_float) -> None:
        """Shares `mass` among the tags of the word that `features.spelling` has read.

        A class of words that training hardly met (marks, or Latin words in Chinese) goes by that class's tags.
        """
        self.features.extract()
        self.weights.locate(self.features.keys, self.features.count)
        word_class = self.features.spelling.word_class
        known = self.vocabulary.class_tags + word_class * (self.tags + 1)
        by_class = total = 0.0
        if self.vocabulary.class_share[word_class] < self.small_class:
            for tag in range(self.tags):
                total += known[tag]
        count = self.predict(self.features.keys, self.features.count, self.limit)
        if total:
            agreed = 0.0
            for i in range(count):
                self.guesses[i].weight *= known[self.guesses[i].tag] > 0
                agreed += self.guesses[i].weight
            by_class = 1 - 0.5 * agreed
            for tag in range(self.tags):
                counts[tag] += mass * by_class * known[tag] / total
            mass *= 0.5
        for i in range(count):
            counts[self.guesses[i].tag] += mass * self.guesses[i].weight

    def fit(self, settings: Settings) -> dict[str, Any]:
        """The model's weight fields. Words are visited in an order that their spellings alone decide."""
        table = self.vocabulary.table
        self.weights = learner = Learner(table.model.tags, settings.rate)
        examples, starts = Buffer(), []
        rare = cast("double", settings.rare)
        for word in range(table.words):
            if table.word_count[word] <= rare:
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
        for _ in range(settings.passes):
            for _, word, start, end in starts:
                self.learn(learner, word, places + start, end - start)
        return learner.export(settings.prune)

    def learn(self, learner: Learner, word: int, places: p_ulonglong, count: int) -> None:
        """The slope is the guess less the word's share of each tag. A word with fractional counts weighs less."""
        size = self.predict(places, count, 100)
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
