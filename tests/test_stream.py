"""`tag` as a filter: the real process, behind real pipes."""

import contextlib
import json
import os
import random
import select
import signal
import subprocess
import sys
import threading
from subprocess import PIPE
from types import SimpleNamespace

import conllu
import pytest
from conftest import COMMAND, SPACES, sample, sample_words, trained, trained_segmenter

from hmmfilter import HmmfilterError, InputError
from hmmfilter.formats.scanner import Batch
from hmmfilter.pipeline import threads
from hmmfilter.pipeline.threads import BULK, transform
from hmmfilter.pipeline.worker import Written

pytestmark = pytest.mark.usefixtures("model")
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and signals")
LINE, TAGGED = "我 喝 茶\n".encode(), "我/PN 喝/V 茶/N\n".encode()


def slash(lines):
    return "".join(" ".join(map("/".join, trained().tag(words))) + "\n" for words in lines)


def plain(lines):
    return "".join(" ".join(words) + "\n" for words in lines)


@pytest.fixture
def start(run):
    """Starts a process whose pipes stay open."""
    with contextlib.ExitStack() as stack:

        def start(*arguments, **options):
            pipes = {"stdin": PIPE, "stdout": PIPE, "stderr": PIPE, "bufsize": 0} | options
            process = stack.enter_context(subprocess.Popen([*COMMAND, *arguments], **pipes))
            stack.callback(process.kill)
            return process

        yield start


def exchange(process, question, answer):
    process.stdin.write(question)
    heard = b""
    while len(heard) < len(answer):
        assert select.select([process.stdout], [], [], 30)[0], "no answer while the pipe is open"
        heard += (more := process.stdout.read(1 << 16))
        assert more, process.stderr.read()
    assert heard == answer


def start_threads(process):
    for _ in range(2 * BULK // (1000 * len(LINE))):
        exchange(process, LINE * 1000, TAGGED * 1000)


def test_one_line_out_for_each_line_in_whatever_the_locale(run):
    spaces = SPACES.replace("\n", "")
    text = f"\ufeff我 喝\r\n\n{spaces}\n\ufeff我{spaces}茶\u2028我\r喝\x85茶\n ＡＢ e\u0301 a\0b 1/2 我\ufeff \n我"
    lines = [
        ["我", "喝"],
        [],
        [],
        ["我", "茶", "我", "喝", "茶"],
        ["ＡＢ", "e\u0301", "a\0b", "1/2", "我\ufeff"],
        ["我"],
    ]
    done = run("tag", stdin=text, env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    assert (done.out, done.err) == (slash(lines), "")


def test_files_and_standard_input_in_order(run, tmp_path):
    (tmp_path / "one").write_bytes(LINE.strip())
    (tmp_path / "empty").touch()
    done = run("tag", "one", "empty", "-", "missing", stdin="你", status=1)
    assert done.out == TAGGED.decode() + "你/PN\n"
    assert done.err.startswith("hmmfilter: missing: ")


def test_output_formats(run):
    text, words = "我\t 喝 茶 \t\t\n\n", ["我", "喝 茶"]
    (_, first, sure), (_, second, unsure) = trained().confidence(words)
    assert run("tag", "--delimiter", "\t", "--separator", "#", stdin=text).out == f"我#{first} 喝_茶#{second}\n\n"
    tsv = run("tag", "--delimiter", "\t", "--confidence", stdin=text).out
    assert tsv == f"我\t{first}\t{sure:.4f}\n喝 茶\t{second}\t{unsure:.4f}\n\n\n"
    found, blank = map(json.loads, run("tag", "--delimiter", "\t", "--nbest", 2, stdin=text).out.splitlines())
    assert (found["words"], found["tags"], blank["words"]) == (words, [first, second], [])
    assert [path["tags"] for path in found["nbest"]] == [tags for tags, _ in trained().nbest(words, 2)]
    [parsed] = conllu.parse(run("tag", "--delimiter", "\t", "--to", "conllu", stdin=text).out)
    assert [(token["form"], token["xpos"]) for token in parsed] == trained().tag(words)


def test_tables_change_in_their_tag_column_only(run):
    table = "我\t{}\tx\r\n喝\t{}\ty\r\n\r\n"
    assert run("tag", "--from", "tsv", stdin=table.format("?", "?")).out == table.format("PN", "V")
    trained("en").save("en.mp")
    treebank = "# id = 1\n1-2\tIt's" + "\t_" * 8 + "\n1\tIt\tit\t{}\tPRP\t_\t0\troot\t_\t_\n"
    treebank += "2\tis\tbe\t{}\tVBZ\t_\t1\tcop\t_\tA=b\n\n"
    filled = treebank.format(*trained("en").predict(["It", "is"]))
    assert run("tag", "-m", "en.mp", "--from", "conllu", stdin=treebank.format("_", "X")).out == filled


def test_score(run):
    total = trained().score(["我", "喝"])
    assert run("score", stdin="我  喝\n\n").out == f"{total:.4f}\t{total / 2:.4f}\t我  喝\n0.0000\t0.0000\t\n"


def test_same_tags_whatever_the_order_or_the_jobs(run):
    rng, known = random.Random(0), sample("zh_text.txt").split()
    lines = [
        [rng.choice(known) + rng.choice(["", "", *"子了们"]) for _ in range(rng.randrange(12))] for _ in range(20_000)
    ]
    for jobs in (1, 3):
        rng.shuffle(lines)
        assert run("tag", "--jobs", jobs, stdin=plain(lines)).out.split("\n") == slash(lines).split("\n")


@posix
@pytest.mark.parametrize("bulk", [False, True])
def test_co_process_is_answered_line_by_line(start, bulk):
    process = start("tag", "--jobs", "2")
    if bulk:
        start_threads(process)
    exchange(process, LINE, TAGGED)
    exchange(process, b"\n", b"\n")
    for cut in range(1, len(LINE)):  # half a line, or half a character, is pending
        exchange(process, LINE + LINE[:cut], TAGGED)
        exchange(process, LINE[cut:], TAGGED)
    assert (*process.communicate(LINE.strip(), 30), process.returncode) == (TAGGED, b"", 0)


@posix
@pytest.mark.parametrize(
    ("arguments", "question", "answer"),
    [
        ("tag --from tsv", "我\n\n", "我\tPN\n\n"),
        ("tag --from jsonl --to slash", '{"words": ["我"]}\n', "我/PN\n"),
        ("segment -m seg.mp", "我们喜欢\n", "我们 喜欢\n"),
    ],
)
def test_other_streams_answer_at_once_too(start, arguments, question, answer):
    trained_segmenter().save("seg.mp")
    process = start(*arguments.split())
    for _ in range(2):
        exchange(process, question.encode(), answer.encode())


@posix
@pytest.mark.parametrize("bulk", [False, True])
@pytest.mark.parametrize("status", [130, 141], ids=["Ctrl-C", "closed pipe"])
def test_ends_silently(start, bulk, status):
    process = start("tag", "--jobs", "2", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    start_threads(process) if bulk else exchange(process, LINE, TAGGED)
    if status == 130:
        process.send_signal(signal.SIGINT)
    else:
        process.stdout.close()
        process.stdin.write(LINE)
    assert (process.wait(30), process.stderr.read()) == (status, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_full_disk_is_reported(start):
    with open("/dev/full", "wb") as full:
        process = start("tag", stdout=full)
    assert process.communicate(LINE, 30)[1].startswith(b"hmmfilter: standard output: No space left")
    assert process.returncode == 1


@posix
def test_closed_standard_streams(run):
    assert run("tag", stdin=LINE, preexec_fn=lambda: os.close(2)).stdout == TAGGED
    assert "standard output" in run("tag", stdin=LINE, preexec_fn=lambda: os.close(1), status=1).err


@pytest.mark.parametrize("good", [2, 60_000])
def test_every_line_before_an_error_is_written(run, good):
    done = run("tag", "--jobs", 2, stdin=LINE * good + "茶\n".encode("gb18030") + LINE, status=1)
    assert done.stdout == TAGGED * good
    assert done.err.startswith(f"hmmfilter: standard input:{good + 1}: ") and "--encoding" in done.err


def workers(work):
    return lambda: SimpleNamespace(run=lambda batch: work(batch.items))


def bulk(count):
    """Batches that hold their numbers. Threads start with the second."""
    return [Batch(number, size=BULK) for number in range(count)]


def test_workers_error_comes_after_the_answers_before_it():
    def work(number):
        return Written(bytes([number]), InputError("bad") if number == 30 else None)

    seen = []
    with pytest.raises(InputError):
        seen.extend(answer[0] for answer in transform(bulk(33), workers(work), 3))
    assert seen == [*range(31)]


def test_running_out_of_memory_with_several_jobs_names_the_option():
    def work(number):
        if number == 3:
            raise MemoryError
        return Written(b"")

    with pytest.raises(HmmfilterError, match=r"out of memory with 3 jobs; .* --jobs"):
        list(transform(bulk(5), workers(work), 3))
    with pytest.raises(MemoryError):
        list(transform(bulk(5), workers(work), 1))


@pytest.mark.parametrize(
    ("files", "quota"),
    [
        ({}, None),
        ({"cpu.max": "max 100000"}, None),
        ({"cpu.max": "200000 100000"}, 2),
        ({"cpu.max": "10000 100000"}, 1),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, None),
        ({"cpu/cpu.cfs_quota_us": "150000", "cpu/cpu.cfs_period_us": "50000"}, 3),
    ],
)
def test_a_containers_quota_is_read(tmp_path, files, quota):
    (tmp_path / "cpu").mkdir()
    for name, text in files.items():
        (tmp_path / name).write_text(text + "\n")
    assert threads.cpu_quota(tmp_path) == quota


@pytest.mark.parametrize(("cores", "quota", "jobs"), [(64, None, threads.DEFAULT_JOBS), (64, 2, 2), (1, 8, 1)])
def test_default_jobs_go_by_the_cores_the_quota_and_the_cap(monkeypatch, cores, quota, jobs):
    """After the first batch, each waits until `jobs` are under way, so there are no fewer threads either."""
    monkeypatch.setattr(os, "process_cpu_count", lambda: cores)
    monkeypatch.setattr(threads, "cpu_quota", lambda: quota)
    together, seen = threading.Barrier(jobs), set()

    def work(number):
        if number:
            seen.add(threading.current_thread())
            together.wait(30)
        return Written(b"")

    list(transform(bulk(1 + 10 * jobs), workers(work), None))
    assert len(seen) == jobs <= 8


@pytest.mark.parametrize(
    ("encoding", "text"), [("gb18030", "喝 😀"), ("big5", "許 茶"), ("utf-16", "上 茶"), ("latin-1", "é")]
)
def test_named_encoding_gives_utf8(run, encoding, text):
    assert run("tag", "--encoding", encoding, stdin=f"{text}\n".encode(encoding)).out == slash([text.split()])


@pytest.mark.parametrize(("errors", "word"), [("replace", "a\ufffd\ufffd"), ("pass", "a\udcff\udce4")])
def test_undecodable_bytes(run, errors, word):
    assert run("tag", "--errors", errors, stdin=b"a\xff\xe4 b\n").out == slash([[word, "b"]])


def test_behind_jieba(run, tmp_path):
    import jieba

    jieba.dt.tmp_dir = tmp_path
    raw = [*map("".join, sample_words("zh")[:10]), "我 喝了3/4杯 / 茶", ""]
    lines = [[word for word in jieba.cut(line) if word.strip()] for line in raw]
    command, env = [sys.executable, "-m", "jieba", "-q"], {**os.environ, "TMPDIR": str(tmp_path), "PYTHONUTF8": "1"}
    text = "\n".join([*raw, ""]).encode()
    default, spaced = (subprocess.check_output(command + more, input=text, env=env) for more in ([], ["-d", " "]))
    assert run("tag", stdin=spaced).out == run("tag", "--delimiter", " / ", stdin=default).out == slash(lines)
    refused = run("tag", stdin=b"OK\n" + default, status=1)
    assert "standard input:2: " in refused.err and "--delimiter ' / '" in refused.err
    assert refused.out == slash([["OK"]])


def test_start_up_imports_nothing_heavy(run):
    report = run("tag", stdin=LINE, env={"PYTHONPROFILEIMPORTTIME": "1"}).err
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in report.splitlines()}
    assert "msgpack" in imported
    assert not imported & {"rich", "matplotlib", "numpy"}


@pytest.mark.parametrize("arguments", ["--confidence --to slash", "--jobs 0"])
def test_bad_usage(run, arguments):
    assert arguments.split()[0] in run("tag", *arguments.split(), status=2).err
