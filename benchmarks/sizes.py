"""How time and memory grow: each command and call on one line, the usual size and ten times that."""

import itertools
import string
import time
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from materials import Folders, jieba_dictionary, own_model, peer_model, raw_reviews, segmented_reviews, words_of
from peers import rustling
from processes import CORES, HMMFILTER, ROUNDS, cost, heading, output, row, use_cores, written

from hmmfilter import Segmenter, Tagger

SIZES = "1 line, s", "A tenth, s", "All, s"


def three_sizes(items: Sequence) -> tuple[Sequence, ...]:
    return items[:1], items[::10], items


def memory(folders: Folders) -> None:
    """Only here is a text repeated, so that each of 16 threads gets work."""
    heading("Memory", "Command", "Peak MB")
    runs = [("zh-pfr", ["--jobs=1"]), ("zh-pfr", []), ("zh-pfr", ["--jobs=16"]), ("tr-morph", ["--jobs=16"])]
    for name, options in runs:
        if name in folders:
            corpus = folders[name] / "train.txt"
            text = segmented_reviews() * 4 if name == "zh-pfr" else words_of(corpus.with_stem("test")) * 200
            command = [*HMMFILTER, "tag", "-m", own_model(corpus).path, *options]
            peak = cost(command, written("input", text), cores=len(CORES)).megabytes
            row(f"`{' '.join(['tag', *options])}`, {name}", peak)
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=5))
    lines = (" ".join(f"{next(words)}/T{tag}" for tag in range(10)) + "\n" for _ in range(100_000))
    peak = cost([*HMMFILTER, "train", "-o", "out"], written("input", "".join(lines))).megabytes
    row("`train`, a million distinct words", peak)


def time_command(name: str, arguments: list[str | Path], sentences: list[str], words: int) -> None:
    """The rate is that of the step from one line to all."""
    one, tenth, whole = (
        cost([*HMMFILTER, *arguments], written("input", "".join(part)), patience=1.5) for part in three_sizes(sentences)
    )
    peaks = f"{tenth.megabytes:.0f}, {whole.megabytes:.0f}"
    row(name, one.seconds, tenth.seconds, whole.seconds, peaks, words / (whole.seconds - one.seconds) / 1e6)


def commands(folders: Folders) -> None:
    heading("Commands", "Command", *SIZES, "Peak MB", "M words/s")
    corpus, text = folders["zh-pfr"] / "train.txt", segmented_reviews()
    hmm, for_raw, words = own_model(corpus).path, own_model(corpus, task="all").path, len(text.split())
    tagged = output([*HMMFILTER, "tag", "-m", own_model(corpus, "frequent").path], text)
    inputs = {"words": text.splitlines(keepends=True)}
    for form, end in ("slash", "\n"), ("jsonl", "\n"), ("tsv", "\n\n"), ("conllu", "\n\n"):
        converted = output([*HMMFILTER, "convert", "--to", form], tagged)
        inputs[form] = [sentence + end for sentence in converted.split(end) if sentence]
    inputs["jieba"] = [" / ".join(line.split()) + "\n" for line in inputs["words"]]

    def measure(form: str, command: str, *more: str | Path, note: str = "") -> None:
        time_command(f"`{command}`{note}", [*command.split(), *more], inputs[form], words)

    for options in "", " --to tsv", " --to conllu", " --to jsonl", " --confidence", " --nbest 3":
        measure("words", f"tag{options}", "-m", hmm)
    for form in "slash", "tsv", "conllu", "jsonl":
        measure(form, f"tag --from {form}", "-m", hmm)
    measure("jieba", "tag --delimiter", " / ", "-m", hmm, note=", jieba's output")
    suffixes = sorted({word[-2:] for word in words_of(corpus).split()})[:10_000]
    rules = written("rules", "".join(f"*{suffix}\tn\n" for suffix in suffixes if "*" not in suffix))
    measure("words", "tag --rules", rules, "-m", hmm, note=", 10,000 rules")
    measure("words", "tag", "-m", own_model(corpus, lexicon=jieba_dictionary()).path, note=", jieba's lexicon stored")
    measure("words", "score", "-m", hmm)
    measure("words", "adapt", "-m", hmm, "-o", "out")
    measure("slash", "train", "-o", "out")
    measure("conllu", "train --from conllu", "-o", "out")
    measure("slash", "eval --json", "-m", hmm)
    measure("slash", "eval --raw --json", "-m", for_raw)
    measure("slash", "convert --to conllu")
    measure("conllu", "convert --to tsv")
    few = inputs["words"][::10]
    time_command("`explain --json`", ["explain", "--json", "-m", hmm], few, len("".join(few).split()))
    if folder := folders.get("tr-morph"):
        turkish = words_of(folder / "dev.txt") + words_of(folder / "test.txt")
        arguments = ["tag", "-m", own_model(folder / "train.txt", "crf").path]
        time_command("`tag`, a `crf` with 981 tags", arguments, turkish.splitlines(keepends=True), len(turkish.split()))
    for name, *arguments in ["inspect", "-m", hmm], ["merge", hmm, hmm, "-o", "out"]:
        once = cost([*HMMFILTER, name, *arguments])
        row(f"`{name}`", once.seconds, "", "", f"{once.megabytes:.0f}", "")


def seconds_of_calls(load: Callable[[], Callable], inputs: Sequence) -> float:
    """The model is loaded anew, so no cache helps."""
    call = load()
    call(inputs[0][:1])
    start = time.perf_counter()
    deque(map(call, inputs), maxlen=0)
    return time.perf_counter() - start


def compare_calls(calls: dict[str, tuple[Callable[[], Callable], Sequence]]) -> None:
    """A row for each call with its inputs. The first is the peer, and all take turns."""
    rounds = defaultdict(list)
    for _ in range(ROUNDS):
        for name, (load, inputs) in calls.items():
            rounds[name].append([seconds_of_calls(load, part) for part in three_sizes(inputs)])
    peer = None
    for name, (_, inputs) in calls.items():
        one, tenth, whole = map(min, zip(*rounds[name], strict=True))
        rate = sum(map(len, inputs)) / whole / 1e6
        row(name, 1000 * one, tenth, whole, rate, rate / peer if peer else "")
        peer = peer or rate


def python_calls(folders: Folders) -> None:
    """A call for each line. The rate counts characters of raw text, and words of segmented text."""
    import rjieba

    heading("Python", "Call", "1 line, ms", *SIZES[1:], "M/s", "× the peer above")
    use_cores(1)
    corpus = folders["zh-pfr"] / "train.txt"
    hmm, for_raw = own_model(corpus).path, own_model(corpus, task="all").path
    texts, sentences = raw_reviews().splitlines(), [line.split() for line in segmented_reviews().splitlines()]
    predict = rustling(str(peer_model("rustling", corpus).path))
    compare_calls(
        {"rjieba's `tag`": (lambda: rjieba.tag, texts), "`annotate`": (lambda: Tagger.load(for_raw).annotate, texts)}
    )
    compare_calls(
        {"rjieba's `cut`": (lambda: rjieba.cut, texts), "`segment`": (lambda: Segmenter.load(for_raw).segment, texts)}
    )
    compare_calls(
        {
            "rustling's `predict`": (lambda: lambda words: predict([words]), sentences),
            "`tag`": (lambda: Tagger.load(hmm).tag, sentences),
            "`confidence`": (lambda: Tagger.load(hmm).confidence, sentences),
            "`score`": (lambda: Tagger.load(hmm).score, sentences),
            "`nbest`, 3 paths": (lambda: partial(Tagger.load(hmm).nbest, count=3), sentences),
            "`explain`": (lambda: Tagger.load(hmm).explain, sentences[::10]),
        }
    )
