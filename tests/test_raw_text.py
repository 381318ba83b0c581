"""Raw text through `tag --raw`, `segment` and `annotate`: nothing is lost, and every output has its shape."""

import io
import json
import random
import subprocess
import textwrap
import unicodedata
from itertools import pairwise

import conllu
import pytest
import regex
from conftest import COMMAND, ROUNDS, SAMPLES, SPACES, sample, trained_for_raw_text

from hmmfilter import Segmenter, Tagger
from hmmfilter.methods.expansions import MULTIWORD, Expansion, Expansions
from hmmfilter.text.folding import Folding
from hmmfilter.text.spelling import Folder

PIECES = [
    *"aZ09/_.,-%@'’\"#*=|\\\0\x7f中我的。Ａ１éİßﷺ한\u1100\u1161\u11a8\u0301\u200b\u200d\ufe0f\u20e3\xad👩🏽🇫⏰\u0600",
    *["http://", "www.", "a@b.org", "didn't", "DON’T", "du", "Du", "au", "cannot", "n't", "'s", "I'll", "The", ". "],
    *["क्षि", "น้ำ", "\U0010ffff", "\ufeff"],
]
FRENCH = [
    "Il/PRON parle/VERB du=de/ADP+le/DET chat/NOUN ./PUNCT",
    "Elle/PRON va/VERB au=à/ADP+le/DET marché/NOUN ./PUNCT",
    "Le/DET chat/NOUN du=de/ADP+le/DET voisin/NOUN dort/VERB ./PUNCT",
]


def french_treebank(lines=FRENCH):
    rows = []
    for line in lines * 8:
        number = 0
        for token, following in zip(line.split(), [*line.split()[1:], ""], strict=True):
            form, _, words = token.rpartition("=")
            if form:
                rows.append(f"{number + 1}-{number + 2}\t{form}" + "\t_" * 8)
            for word in words.split("+"):
                number, (text, tag) = number + 1, word.split("/")
                misc = "SpaceAfter=No" if following == "./PUNCT" else "_"
                rows.append(f"{number}\t{text}\t{text.lower()}\t{tag}\t_\t_\t_\t_\t_\t{misc}")
        rows.append("")
    return "\n".join(rows) + "\n"


@pytest.fixture(scope="module")
def models(tmp_path_factory):
    """A folder with the models `en`, `fr` and `zh`."""
    folder = tmp_path_factory.mktemp("models")
    trained_for_raw_text().save(folder / "en")
    (folder / "fr.conllu").write_text(french_treebank(), encoding="utf-8")
    Tagger.train_files([folder / "fr.conllu"], "all").save(folder / "fr")
    Tagger.train_files([SAMPLES / "zh_train.txt"], "all").save(folder / "zh")
    return folder


@pytest.fixture
def tag(run, models):
    return lambda name, text, *options: run("tag", "--raw", "-m", models / name, *options, stdin=text).out


def objects(output):
    return [json.loads(line) for line in output.split("\n")[:-1]]


def random_line(rng):
    kinds = [lambda: rng.choice(PIECES), lambda: " ", lambda: rng.choice(SPACES), lambda: chr(rng.randrange(0xD800))]
    return "".join(kind() for kind in rng.choices(kinds, (24, 6, 1, 1), k=rng.randint(0, 16))).replace("\n", "")


def random_lines(seed, count=1500):
    rng = random.Random(seed)
    return [random_line(rng) for _ in range(count * ROUNDS)]


def visible(text):
    """Without white space, and without the byte order marks that start a line."""
    return "".join(piece for line in text.split("\n") for piece in line.lstrip("\ufeff").split())


def token_spans(words):
    return list(dict.fromkeys(word.multiword or (word.start, word.end) for word in words))


@pytest.mark.parametrize("name", ["en", "fr", "zh"])
def test_offsets_give_the_text_back(models, name):
    tagger, lines = Tagger.load(models / name), random_lines(0)
    for text in map("\n".join, pairwise(lines)):
        words = [word for sentence in tagger.annotate(text) for word in sentence]
        assert "".join(text[start:end] for start, end in token_spans(words)) == visible(text)
        for word in words:
            assert text[word.start : word.end] == word.text or (word.start, word.end) == word.multiword
            assert word.text == word.text.strip() != ""


@pytest.mark.parametrize("name", ["en", "fr", "zh"])
def test_no_grapheme_is_cut(models, name):
    segmenter = Segmenter.load(models / name).restricted(["我\u0301", "\u200d", "🇫", "a"])
    for line in random_lines(1):
        line = line.lstrip("\ufeff")
        edges = {0, *(found.end() for found in regex.finditer(r"\X", line))}
        edges |= {edge for found in regex.finditer(f"[{SPACES}]", line) for edge in found.span()}
        assert {edge for span in segmenter.spans(line) for edge in span} <= edges, ascii(line)


@pytest.mark.parametrize("name", ["en", "fr", "zh"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_command_agrees_with_annotate(tag, models, name, line_end):
    tagger, lines = Tagger.load(models / name), random_lines(2, 400)
    answers = objects(tag(name, line_end.join(lines) + line_end, "--to", "jsonl", "-q"))
    for line, answer in zip(lines, answers, strict=True):
        sentences = tagger.annotate(line)
        words = [word for sentence in sentences for word in sentence]
        assert answer["sentences"] == list(map(len, sentences))
        assert answer["words"] == [word.text for word in words]
        assert answer["tags"] == [word.tag for word in words]
        assert answer["offsets"] == [[word.start, word.end] for word in words]


@pytest.mark.parametrize("name", ["en", "zh"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_offsets_in_paragraphs_count_their_line_ends(tag, name, line_end):
    lines = [line for line in random_lines(3) if visible(line)]
    paragraphs = list(map(line_end.join, zip(lines[::3], lines[1::3], lines[2::3], strict=False)))
    text = f"{line_end} {line_end}{line_end}".join(paragraphs)
    for paragraph, answer in zip(paragraphs, objects(tag(name, text, "--paragraphs", "--to", "jsonl")), strict=True):
        slices = [paragraph[start:end] for start, end in answer["offsets"]]
        assert list(map(visible, slices)) == list(map(visible, answer["words"]))
        assert visible("\n".join(slices)).replace("\ufeff", "") == visible(paragraph).replace("\ufeff", "")
        assert all(piece == piece.strip() for piece in slices)


def with_heads(text):
    rows = [line.split("\t") for line in text.split("\n")]
    for cells in rows:
        if cells[0].isdigit():
            cells[6:8] = str(int(cells[0]) - 1), "root" if cells[0] == "1" else "dep"
    return "\n".join(map("\t".join, rows))


def complaints(tmp_path, text, level):
    from udtools import Validator

    (tmp_path / "out.conllu").write_bytes(text.encode())
    report = io.StringIO()
    state = Validator(lang="ud", level=level, output=report).validate_files([str(tmp_path / "out.conllu")])
    return "" if state.passed() else report.getvalue()


def normal_text(seed):
    return unicodedata.normalize("NFC", "\n".join(random_lines(seed, 500)) + "\n" + sample("en_raw.txt"))


@pytest.mark.parametrize("name", ["en", "fr"])
@pytest.mark.parametrize("options", [[], ["--paragraphs"]], ids=["lines", "paragraphs"])
def test_the_validator_accepts_tagged_text(tag, tmp_path, name, options):
    written = tag(name, normal_text(4), "--to", "conllu", *options)
    assert complaints(tmp_path, written, 1) == ""
    assert "HEAD" in complaints(tmp_path, written, 2)
    assert complaints(tmp_path, with_heads(written), 2) == ""


@pytest.mark.parametrize("command", [["segment"], ["tag", "--raw"]], ids=["segment", "tag"])
def test_the_validator_accepts_text_without_upos(run, models, tmp_path, command):
    written = run(*command, "-m", models / "zh", "--to", "conllu", stdin=normal_text(5)).out
    assert complaints(tmp_path, written, 1) == ""


def test_the_validator_accepts_given_words(run, models, tmp_path):
    written = run("tag", "-m", models / "en", "--to", "conllu", stdin="\n" + sample("en_text.txt") + "\n\n# _ |\n").out
    assert complaints(tmp_path, written, 1) == ""


TWO_LINES = "Il parle du chat. Le chat dort.\n\nElle va au marché.\n"


def test_slash_has_a_line_for_each_line_or_sentence(tag):
    first, second = "Il/PRON parle/VERB de/ADP le/DET chat/NOUN ./PUNCT", "Le/DET chat/NOUN dort/VERB ./PUNCT"
    third = "Elle/PRON va/VERB à/ADP le/DET marché/NOUN ./PUNCT"
    assert tag("fr", TWO_LINES) == f"{first} {second}\n\n{third}\n"
    assert tag("fr", TWO_LINES, "--sentences") == f"{first}\n{second}\n{third}\n"


@pytest.mark.parametrize(("token", "words"), [("Du", ["De", "le"]), ("DU", ["DE", "LE"]), ("Au", ["À", "le"])])
def test_a_multiword_token_lends_its_words_its_capitals(models, token, words):
    assert Segmenter.load(models / "fr").segment(f"{token} chat") == [*words, "chat"]


@pytest.mark.parametrize("token", ["New Yorks", "York\N{ARABIC NUMBER SIGN}s"], ids=["space", "grapheme"])
def test_a_multiword_token_holds_no_space_and_cuts_no_grapheme(token):
    expansions = Expansions({"*s": Expansion(MULTIWORD, ("*", "s"))}, Folder(Folding()))
    assert (expansions.expand("Yorks"), expansions.expand(token)) == ("m\nYork\ns", "")


@pytest.mark.parametrize("name", ["en", "zh"])
def test_earlier_lines_never_change_a_split(models, name):
    """The lines differ in little, and hold more different words than a splitter remembers."""
    rng, model = random.Random(3), Segmenter.load(models / name).model
    pieces = [*"我们看看了一，。。!-7 ", " ", "12", "the", "The"]
    lines = ["".join(rng.choices(pieces, k=8)) + f" w{number}x{number}" * 2 for number in range(30_000)]
    forwards, backwards = Segmenter(model), Segmenter(model)
    assert [*map(forwards.segment, lines)] == [*map(backwards.segment, lines[::-1])][::-1]


def test_a_new_word_takes_the_edit_of_its_ending(tmp_path):
    lemmas = {"книги": "книга", "руки": "рука", "Реки": "река", "cities": "city", "bodies": "body", "cats": "cat"}
    lemmas |= {"dogs": "dog", "movie": "movie", "Ноги": "нога"}
    rows = [f"1\t{word}\t{lemma}\tNOUN" + "\t_" * 6 + "\n\n" for word, lemma in lemmas.items()]
    (tmp_path / "nouns.conllu").write_text("".join(rows), encoding="utf-8")
    tagger = Tagger.train_files([tmp_path / "nouns.conllu"], "all")
    wanted = {"cities": "city", "Книги": "книга", "щеки": "щека", "ladies": "lady", "movies": "movie", "s": "s"}
    assert {word: tagger.predict_columns([word])["lemma"][0] for word in wanted} == wanted


def test_a_doubtful_token_is_expanded_by_its_context_with_or_without_sentences(tmp_path):
    lines = ["Il/PRON parle/VERB des=de/ADP+les/DET chats/NOUN ./PUNCT", "Il/PRON voit/VERB des/DET chats/NOUN ./PUNCT"]
    (tmp_path / "fr.conllu").write_text(french_treebank(lines), encoding="utf-8")
    segmenter = Segmenter(Tagger.train_files([tmp_path / "fr.conllu"], "all").model)
    text, wanted = "Il voit des chats. Il parle des chats.", "Il voit des chats . Il parle de les chats ."
    assert " ".join(segmenter.segment(text)) == wanted
    assert " ".join(word.text for sentence in segmenter.annotate(text) for word in sentence) == wanted


def test_a_new_lemma_is_composed():
    (lemma,) = trained_for_raw_text().predict_columns(["cafe\u0301s"])["lemma"]
    assert lemma.startswith("caf\xe9")


def test_tsv_has_a_block_for_each_sentence(tag):
    block = "Le\tDET\nchat\tNOUN\ndort\tVERB\n.\tPUNCT\n\n"
    assert tag("fr", "Le chat dort. Le chat dort.\n\n", "--to", "tsv") == 2 * block


def test_conllu_has_ranges_and_spaces(tag):
    assert tag("fr", "\nIl  parle du chat.\n", "--to", "conllu").split("\n") == [
        "# sent_id = 2-1",
        "# text = Il parle du chat.",
        "1\tIl\til\tPRON\t_\t_\t_\t_\t_\t_",
        "2\tparle\tparle\tVERB\t_\t_\t_\t_\t_\t_",
        "3-4\tdu\t_\t_\t_\t_\t_\t_\t_\t_",
        "3\tde\tde\tADP\t_\t_\t_\t_\t_\t_",
        "4\tle\tle\tDET\t_\t_\t_\t_\t_\t_",
        "5\tchat\tchat\tNOUN\t_\t_\t_\t_\t_\tSpaceAfter=No",
        "6\t.\t.\tPUNCT\t_\t_\t_\t_\t_\t_",
        *["", ""],
    ]


def test_jsonl_gives_a_word_that_is_not_in_the_text_its_tokens_offsets(tag):
    tags = ["PRON", "VERB", "ADP", "DET", "NOUN", "PUNCT"]
    assert objects(tag("fr", "Il parle du chat.", "--to", "jsonl")) == [
        {
            "words": ["Il", "parle", "de", "le", "chat", "."],
            "tags": tags,
            "offsets": [[0, 2], [3, 8], [9, 11], [9, 11], [12, 16], [16, 17]],
            "sentences": [6],
            "lemmas": ["il", "parle", "de", "le", "chat", "."],
            "upos": tags,
        }
    ]


def test_segment_gives_the_same_without_tags(run, models):
    def segment(*options):
        return run("segment", "-m", models / "zh", *options, stdin="我们喝茶。他在家。\n\n").out

    assert segment() == "我们 喝 茶 。 他 在 家 。\n\n"
    assert segment("--sentences") == "我们 喝 茶 。\n他 在 家 。\n"
    first, blank = objects(segment("--to", "jsonl"))
    assert (first["offsets"][:2], first["sentences"]) == ([[0, 2], [2, 3]], [4, 4])
    assert blank == {"words": [], "offsets": [], "sentences": []}
    assert [block.metadata["text"] for block in conllu.parse(segment("--to", "conllu"))] == ["我们喝茶。", "他在家。"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [([], ["1-1", "1-2", "3-1", "4-1", "4-2", "6-1"]), (["--paragraphs"], ["1-1", "1-2", "2-1", "3-1", "3-2", "4-1"])],
)
def test_sentence_ids_run_on_over_files(run, models, tmp_path, options, expected):
    (tmp_path / "text").write_text(TWO_LINES.rstrip(), encoding="utf-8")
    (tmp_path / "empty").touch()
    written = run("tag", "--raw", "-m", models / "fr", "--to", "conllu", *options, "text", "empty", "text").out
    assert [block.metadata["sent_id"] for block in conllu.parse(written)] == expected


@pytest.mark.parametrize(("name", "width"), [("en", 72), ("en", 20), ("zh", 7)])
def test_wrapping_changes_nothing_in_paragraphs(tag, name, width):
    lines = sample(f"{name}_raw.txt").splitlines()
    wrapped = "\n\n".join(textwrap.fill(line, width, subsequent_indent="  ") for line in lines)
    assert tag(name, wrapped, "--paragraphs") == tag(name, "\n".join(lines))


@pytest.mark.parametrize("options", [[], ["--paragraphs"]], ids=["lines", "paragraphs"])
def test_jobs_change_nothing(tag, options):
    text = (sample("en_raw.txt") + "\n" + "\n".join(random_lines(6, 20)) + "\n") * 500
    assert tag("en", text, "--to", "conllu", "-j", 1, *options) == tag("en", text, "--to", "conllu", "-j", 3, *options)


@pytest.mark.parametrize(("options", "text"), [([], "我们喝茶。\n"), (["--paragraphs"], "我\n们喝茶。\n\n")])
def test_each_text_is_answered_before_the_next_arrives(models, options, text):
    command = [*COMMAND, "segment", "-m", models / "zh", "-j", "2", *options]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        for _ in range(3):
            process.stdin.write(text)
            process.stdin.flush()
            assert process.stdout.readline() == "我们 喝 茶 。\n"


@pytest.mark.parametrize("piece", ["我们喝茶", "a", "a.", "1,", "We left ", "\u0301", "🇫", "http://"])
def test_a_line_longer_than_the_search_window_loses_nothing(models, piece):
    for name in ("en", "zh"):
        assert "".join(Segmenter.load(models / name).segment(piece * 20_000)) == piece.replace(" ", "") * 20_000


def test_carriage_returns_alone_are_pointed_out(run, models):
    assert "carriage return" in run("segment", "-m", models / "zh", stdin="我们\r喝茶\r").err


def test_one_lexicon_serves_both_steps_beside_rules_and_confidence(tag, tmp_path):
    (tmp_path / "terms").write_text("喝茶 5 DRINK\n", encoding="utf-8")
    (answer,) = objects(
        tag("zh", "我们喝茶Zyx", "--lexicon", "terms", "--unknown-tag", "NEW", "--confidence", "--to", "jsonl")
    )
    assert (answer["words"], answer["tags"]) == (["我们", "喝茶", "Zyx"], ["PN", "DRINK", "NEW"])
    assert answer["confidence"][1:] == [1, 1]


def test_a_lexicons_own_tag_goes_to_xpos(tag, tmp_path):
    (tmp_path / "terms").write_text("London\tCITY\nhotel\tPROPN\n", encoding="utf-8")
    written = tag("en", "He works in a hotel near London.", "--lexicon", "terms", "--to", "conllu")
    words = {word["form"]: (word["upos"], word["xpos"]) for word in conllu.parse(written)[0]}
    assert words["London"] == ("PROPN", "CITY")
    assert words["hotel"] == ("PROPN", "NNP")
    assert complaints(tmp_path, with_heads(written), 2) == ""


def test_conllu_gets_every_column_and_keeps_the_rest(run, models):
    rows = ["# a = b", "1-2\tWe'll" + "\t_" * 8, "1\tWe\t?\t?\t?\t?\t3\tnsubj\t3:x\tA=b", "2\t'll" + "\t_" * 8]
    rows += ["2.1\tgo\t?\t?\t?\t?\t_\t_\t_\t_", "3\tarrive\t_\t_\t_\tOld=Yes\t0\troot\t_\t_", "", ""]
    written = run("tag", "-m", models / "en", "--from", "conllu", stdin="\r\n".join(rows)).out.split("\r\n")
    found = trained_for_raw_text().predict_columns(["We", "'ll", "arrive"])
    assert (found["lemma"], found["xpos"]) == (["we", "will", "arrive"], ["PRP", "MD", "VB"])
    for word, row in enumerate([2, 3, 5]):
        cells = rows[row].split("\t")
        cells[2:6] = (found[name][word] for name in ("lemma", "upos", "xpos", "feats"))
        rows[row] = "\t".join(cells)
    assert written == rows


def test_without_raw_no_word_is_changed(run, models):
    assert run("tag", "-m", models / "fr", "--to", "jsonl", stdin="du chat.").out.startswith(
        '{"words": ["du", "chat."]'
    )


def test_score_and_adapt_use_the_tagger_and_keep_the_rest(run, models):
    good, bad = run("score", "-m", models / "en", stdin="We like it .\nit . like We\n").out.splitlines()
    assert float(good.split()[0]) > float(bad.split()[0])
    run("adapt", "-m", models / "en", "-o", "adapted", SAMPLES / "en_text.txt")
    before, after = trained_for_raw_text(), Tagger.load("adapted")
    assert after.words > before.words
    assert after.annotate("We didn't pay.") == before.annotate("We didn't pay.")


@pytest.mark.parametrize("command", [["train", SAMPLES / "zh_train.txt", "--base"], ["merge", "zh"]])
def test_a_learnt_splitter_cannot_be_added_to(run, models, tmp_path, command):
    (tmp_path / "zh").write_bytes((models / "zh").read_bytes())
    assert "all the corpora at once" in run(*command, "zh", "-o", "out", status=1).err
    assert not (tmp_path / "out").exists()


def test_tagged_lines_teach_that_a_full_stop_is_no_part_of_a_new_word(tmp_path):
    abbreviations = "Mr./PROPN Brown/PROPN met/VERB Dr./PROPN Green/PROPN and/CCONJ Mrs./PROPN Hill/PROPN ./PUNCT\n"
    (tmp_path / "corpus").write_text(sample("en_train.txt") + 3 * abbreviations, encoding="utf-8")
    tagger = Tagger.train_files([tmp_path / "corpus"], "all")
    sentences = tagger.annotate("Mr. Brown saw a zebra. It ate mangoes. We like Zanzibar. They left.")
    assert [sentence[-2].text for sentence in sentences] == ["zebra", "mangoes", "Zanzibar", "left"]


JAPANESE = """
私/PRON は/ADP 学校/NOUN へ/ADP 行き/VERB ます/AUX 。/PUNCT
彼/PRON は/ADP コーヒー/NOUN を/ADP 飲み/VERB ます/AUX 。/PUNCT
先生/NOUN が/ADP パン/NOUN を/ADP 食べ/VERB まし/AUX た/AUX 。/PUNCT
私/PRON は/ADP テレビ/NOUN を/ADP 見/VERB まし/AUX た/AUX 。/PUNCT
"""
THAI = """
ฉัน/PRON กิน/VERB ข้าว/NOUN
เขา/PRON ดื่ม/VERB น้ำ/NOUN
แมว/NOUN กิน/VERB ปลา/NOUN
ฉัน/PRON ชอบ/VERB แมว/NOUN
"""
SPACED = """
L'/DET homme/NOUN dort/VERB ,/PUNCT et/CCONJ il/PRON rêve/VERB ./PUNCT
Il/PRON voit/VERB l'/DET arbre/NOUN (/PUNCT un/DET pin/NOUN )/PUNCT ./PUNCT
"""
VIETNAMESE = """
Học_sinh/NOUN đi/VERB học/VERB ./PUNCT
Tôi/PRON yêu/VERB Hà_Nội/PROPN ./PUNCT
"""


@pytest.mark.parametrize(
    ("text", "raw", "expected"),
    [
        (
            JAPANESE,
            "彼はパンを食べます。先生がテレビを見ました。",
            "彼|は|パン|を|食べ|ます|。 先生|が|テレビ|を|見|まし|た|。",
        ),
        (THAI, "แมวดื่มน้ำ", "แมว|ดื่ม|น้ำ"),
        (SPACED, "Il voit l'homme, et il dort. L'arbre dort.", "Il|voit|l'|homme|,|et|il|dort|. L'|arbre|dort|."),
        (VIETNAMESE, "Học sinh yêu Hà Nội.", "Học sinh|yêu|Hà Nội|."),
        ("a/X", "a b.", "a|b|."),
    ],
    ids=["japanese", "thai", "french", "vietnamese", "one word"],
)
@pytest.mark.parametrize("times", [1, 10])
def test_tagged_lines_teach_any_script(tmp_path, text, raw, expected, times):
    (tmp_path / "corpus").write_text((text.strip() + "\n") * times, encoding="utf-8")
    sentences = Tagger.train_files([tmp_path / "corpus"], "all").annotate(raw)
    assert " ".join("|".join(word.text for word in sentence) for sentence in sentences) == expected


def test_marks_that_the_corpus_doubles_are_not_joined_over_a_space():
    sentences = [["a", mark * 2, word] for mark in "-!*=" for word in ("b", "c", "d")] * 5
    assert Segmenter.train(sentences).segment("a ** ` == ^ b") == ["a", "**", "`", "==", "^", "b"]
