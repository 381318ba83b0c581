"""Viterbi, forward-backward and n-best against the enumeration of every path."""

import math
import random
import struct
from itertools import product

import pytest
from conftest import (
    METHODS,
    ROUNDS,
    random_corpus,
    retuned,
    sample,
    sample_words,
    trained,
    trained_for_raw_text,
    trained_segmenter,
)
from plain_reader import MULTIPLIER, mix
from pytest import approx

from hmmfilter import Segmenter, Tagger
from hmmfilter.methods import factory
from hmmfilter.pipeline import indexes


def all_paths(tagger, words):
    """The log score of each path through the candidates, found by forcing it, so that no search is involved."""
    candidates = [[step.tag for step in reasons.options] for reasons in tagger.explain(words).words]
    return {tags: tagger.explain(words, tags).rival.steps[-1].score for tags in product(*candidates)}


def small_lattices(method):
    for seed in range(12 * ROUNDS):
        rng = random.Random(seed)
        sentences = random_corpus(rng, tags="WXYZ"[: rng.randint(2, 4)], size=rng.choice([3, 10, 40]))
        tagger = retuned(Tagger.train(sentences, method), beam=0, temperature=1.0, crf_temperature=1.0)
        if seed % 3 == 0:
            tagger = tagger.restricted({"a": ["W", "X"], "?": ["X", "NEW"]})
        for size in range(1, 5):
            words = rng.choices("aabcdf?!", k=size)
            yield tagger, words, all_paths(tagger, words)


@pytest.fixture(scope="module", params=METHODS)
def lattices(request):
    found = list(small_lattices(request.param))
    assert max(len(paths) for _, _, paths in found) > 15
    return found


def log_sum(scores):
    return math.log(sum(map(math.exp, scores)))


def test_viterbi_finds_the_best_path(lattices):
    for tagger, words, paths in lattices:
        assert paths[tuple(tagger.predict(words))] == approx(max(paths.values()), abs=1e-5)


def test_forward_total_is_the_sum_over_paths(lattices):
    for tagger, words, paths in lattices:
        if tagger.model.method == "crf":  # whose total shows only as the divisor of a path's score
            assert tagger.nbest(words, 1)[0][1] == approx(max(paths.values()) - log_sum(paths.values()), abs=1e-5)
        else:
            assert tagger.score(words) == approx(log_sum(paths.values()), abs=1e-5)


def test_confidence_is_the_marginal(lattices):
    for tagger, words, paths in lattices:
        for i, (_, tag, confidence) in enumerate(tagger.confidence(words)):
            through = log_sum(score for tags, score in paths.items() if tags[i] == tag)
            assert confidence == approx(math.exp(through - log_sum(paths.values())), abs=1e-5)


@pytest.mark.parametrize("count", [1, 2, 7, 1000])
def test_nbest_lists_the_best_paths_in_order(lattices, count):
    for tagger, words, paths in lattices:
        found = tagger.nbest(words, count)
        scores, total = [score for _, score in found], log_sum(paths.values()) * (tagger.model.method == "crf")
        assert scores == approx([score - total for score in sorted(paths.values(), reverse=True)[:count]], abs=1e-5)
        assert scores == approx([paths[tuple(tags)] - total for tags, _ in found], abs=1e-5)
        assert len({tuple(tags) for tags, _ in found}) == len(found)
        assert found[0][0] == tagger.predict(words)


@pytest.mark.parametrize("method", METHODS)
def test_every_way_of_asking_gives_the_same_path(method):
    tagger = trained("en", method)
    for words in [[], *sample_words("en")]:
        tags, explanation = tagger.predict(words), tagger.explain(words)
        steps = [*(reasons.step for reasons in explanation.words), explanation.end]
        assert tags == [step.tag for step in steps[:-1]] == tagger.nbest(words, 3)[0][0]
        assert tagger.tag(words) == [triple[:2] for triple in tagger.confidence(words)]
        assert tagger.tag(words) == list(zip(words, tags, strict=True))
        assert sum(step.transition + step.emission for step in steps) == approx(explanation.end.score)


@pytest.mark.parametrize("method", METHODS)
def test_scores_stay_finite_on_a_very_long_line(method):
    tagger = Tagger(trained("en", method).model)
    words = random.Random(0).choices(sample("en_text.txt").split(), k=100_000)
    assert all(0 < confidence <= 1 for _, _, confidence in tagger.confidence(words))
    (_, best), (_, second) = tagger.nbest(words, 2)
    assert -math.inf < second <= best + 1e-4 < 0
    assert method == "crf" or best < tagger.score(words) < 0


@pytest.mark.parametrize("length", [10, 5000])
def test_the_sum_over_paths_of_a_long_line_is_exact(length):
    """Either tag is as good for each word, so there are 2 ** length paths of one score."""
    tagger = Tagger.train([[("a", first), ("a", second)] for first, second in product("XY", repeat=2)], "textbook")
    words = ["a"] * length
    ((_, best),) = tagger.nbest(words, 1)
    assert tagger.score(words) - best == approx(length * math.log(2), abs=1e-3)
    assert [confidence for _, _, confidence in tagger.confidence(words)] == approx([0.5] * length)


@pytest.fixture
def shrink_caches(monkeypatch):
    """For the taggers and segmenters that are made afterwards."""

    def shrink(size):
        monkeypatch.setattr(factory, "CACHE_BYTES", size)
        monkeypatch.setattr(factory, "CACHE_BYTES_FOR_EACH_TAG", 0)
        monkeypatch.setattr(indexes, "MEMO_BYTES", size)

    return shrink


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("cache", [0, 3000])
def test_cache_and_earlier_lines_never_change_an_answer(shrink_caches, method, cache):
    def answers(lines):
        tagger = Tagger(trained("zh", method).model)
        tagger = tagger.restricted({"我": ["N", "PN"], "茶": "DRINK"}, unknown_tag="V" if method == "hmm" else None)
        return [(tagger.confidence(words), tagger.nbest(words, 3), tagger.explain(words)) for words in lines]

    lines = sample_words("zh")
    expected = answers(lines)
    shrink_caches(cache)
    assert answers(lines[::-1])[::-1] == expected


@pytest.mark.parametrize("method", METHODS)
def test_cache_never_changes_a_segmentation(shrink_caches, method):
    usual, text = trained_segmenter(method), sample("zh_text.txt").replace(" ", "")
    shrink_caches(0)
    assert Segmenter(usual.model).segment(text) == usual.segment(text)


def test_cache_never_changes_an_annotation(shrink_caches):
    usual, text = trained_for_raw_text(), sample("en_raw.txt")
    shrink_caches(0)
    assert Tagger(usual.model).annotate(text) == usual.annotate(text)


def same_hash_as(word):
    """Another word that ends alike, by hash_text of base/hashing.py: its second 8 bytes undo a change to its first."""
    data = word.encode()
    start, (first, second) = len(data) * MULTIPLIER % (1 << 64), struct.unpack("<QQ", data[:16])
    for other in range(first + 1, first + 99):
        found = struct.pack("<QQ", other, second ^ mix(start, first) ^ mix(start, other))
        if b"\n" not in found:
            return (found + data[16:]).decode(errors="surrogateescape")


@pytest.mark.parametrize("method", METHODS)
def test_words_that_the_cache_could_mix_up_keep_their_own_tags(method):
    short, long = "responsibilities", "counterrevolutionaries"
    pairs = [("the", "the\0"), (short, short[:-1] + "z"), (short, short + "z"), (long, same_hash_as(long))]
    pairs += [("the", "nbyvjakznUF*pFIc"), (short, same_hash_as(short))]
    known = [("the", "DET"), (short, "NOUN"), (long, "NOUN")]
    model = Tagger.train([known] * 30 + [[(f"w{n}", "X")] for n in range(99)], method).model
    for pair in pairs:
        alone = {word: Tagger(model).explain([word]) for word in pair}
        assert [alone[word].words[0].known for word in pair] == [True, False]
        for order in (pair, pair[::-1]):
            tagger = Tagger(model)
            assert {word: tagger.explain([word]) for word in order} == alone
