"""hmmfilter-model(5) is enough to use a model without this package."""

import math
import re
import struct
import zlib
from collections import Counter
from itertools import accumulate, pairwise

import msgpack
import pytest
from conftest import ROOT, body_of, corpus, sample, sample_words, trained

from hmmfilter import Tagger

PAGE = ROOT / "man" / "hmmfilter-model.5"


def column(data, code):
    return [number for (number,) in struct.iter_unpack("<" + code, data)]


def read_textbook(data):
    """Returns a function from words to tags. It uses msgpack, the standard library and the manual page only."""
    header = msgpack.unpackb(data)
    assert (header["format"], header["version"], header["crc32"]) == ("hmmfilter", 1, zlib.crc32(header["body"]))
    body = msgpack.unpackb(zlib.decompress(header["body"]))
    words, tags, k = body["words"].decode().split("\n")[:-1], range(len(body["tags"])), body["smoothing"]
    owners = [word for word, rows in zip(words, column(body["word_rows"], "I"), strict=True) for _ in range(rows)]
    rows = column(body["previous"], "H"), owners, column(body["tag"], "H"), column(body["occurrences"], "d")
    c, n = Counter(), Counter()
    for previous, word, tag, count in zip(*rows, strict=True):
        c.update({(word, tag): count, tag: count})
        n.update({(previous, tag): count, previous: count})

    def log_step(p, t, word):
        return math.log((n[p, t] + k) / (n[p] + k * len(tags)) * (c[word, t] + k) / (c[t] + k * len(words)))

    def tag(sentence):
        best = {len(tags): (0.0, [])}  # for each last tag, the best path's score and tags; `max` keeps the first
        for word in sentence:
            steps = [[(score + log_step(p, t, word), [*path, t]) for p, (score, path) in best.items()] for t in tags]
            best = {t: max(steps[t], key=lambda step: step[0]) for t in tags}
        return [body["tags"][t] for t in max(best.values(), key=lambda step: step[0])[1]]

    return tag


@pytest.mark.parametrize(("language", "smoothing"), [("zh", None), ("en", None), ("en", 0.01)])
def test_independent_reader_gets_textbooks_answers(language, smoothing):
    tagger = Tagger.train(corpus(sample(f"{language}_train.txt")), "textbook", smoothing=smoothing)
    tag = read_textbook(tagger.to_bytes())
    assert [tag(words) for words in sample_words(language)] == [*map(tagger.predict, sample_words(language))]


def test_ties_go_to_the_first_tag_from_the_end_backwards():
    tagger = Tagger.train(corpus("x/B x/A\nx/A x/B"), "textbook")
    for words, tags in [("x", "A"), ("xx", "BA"), ("xxx", "ABA")]:
        assert tagger.predict(list(words)) == read_textbook(tagger.to_bytes())(words) == list(tags)


def test_layout_of_a_small_model():
    tagger = Tagger.train(corpus("b/Y a/X\nb/Y a/X\nb/X"), "textbook", lexicon={"z": ["Y", "NEW"], "c": "X"})
    body = body_of(tagger)
    assert tagger.to_bytes()[1:18] == b"\xa6format\xa9hmmfilter"
    assert (body["tags"], body["words"], column(body["word_rows"], "I")) == (["X", "Y"], b"a\nb\n", [1, 2])
    assert [column(body[name], "H") for name in ("tag", "previous", "next")] == [[0, 0, 1], [1, 2, 2], [2, 2, 0]]
    assert column(body["occurrences"], "d") == [2, 1, 2]
    choices = [[False, ["NEW", "Y"]], [False, ["X"]]]
    assert body["lexicon"] == {"words": b"c\nz\n", "choice": struct.pack("<II", 1, 0), "choices": choices}


@pytest.mark.parametrize("method", ["hmm", "crf"])
def test_layout_of_the_weights(method):
    body = body_of(trained("en", method))
    gaps, sizes = column(body["feature_gaps"], "I"), column(body["feature_sizes"], "H")
    tags = column(body["weight_tags"], "H")
    assert len(gaps) == len(sizes) > 0
    keys = [key % (1 << 32) for key in accumulate(gaps)]
    assert sum(after <= before for before, after in pairwise(keys)) == (method == "crf")  # where its own begin
    assert sum(sizes) == len(tags) == len(column(body["weights"], "h"))
    assert max(tags) == len(body["tags"]) - (method == "hmm")
    for size, end in zip(sizes, accumulate(sizes), strict=True):
        assert tags[end - size : end] == sorted(set(tags[end - size : end]))


def test_page_lists_every_field_in_order():
    *fields, dictionary = body = body_of(trained())
    expected = [*msgpack.unpackb(trained().to_bytes()), *fields, *body["lexicon"], dictionary]
    assert re.findall(r"^\.It Li (\w+)", PAGE.read_text(), re.MULTILINE) == expected
