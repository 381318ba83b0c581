"""What a tagger and a segmenter share: a model made ready, a user's lexicon and rules, and the splitter."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self

from hmmfilter.base.arguments import FilePath, check_iterable, check_type, path_of, wrong_type
from hmmfilter.base.errors import ModelError
from hmmfilter.formats.entries import Rule
from hmmfilter.pipeline.indexes import Indexes
from hmmfilter.store import file
from hmmfilter.store.grams import Grams
from hmmfilter.store.home import model_file
from hmmfilter.store.model import LexiconPart, Model

if TYPE_CHECKING:
    from hmmfilter.pipeline.caller import Caller
    from hmmfilter.pipeline.splitting import Splitting
    from hmmfilter.pipeline.user_lexicon import LexiconSource, UserLexicon
    from hmmfilter.pipeline.word import Word

CANNOT_SPLIT = (
    "this model tags words and cannot split text; make one that can with `hmmfilter train --task all` "
    "(or --task segment, for words alone), or with `hmmfilter get`"
)


class Extras(NamedTuple):
    """What `restricted` adds to a model."""

    lexicon: LexiconPart = LexiconPart()
    rules: tuple[Rule, ...] = ()
    unknown_tag: str | None = None

    def all_rules(self) -> tuple[Rule, ...]:
        if self.unknown_tag is None:
            return self.rules
        return (*self.rules, Rule("", "", (self.unknown_tag,), "", "", f"--unknown-tag {self.unknown_tag}"))


NO_EXTRAS = Extras()


class Engine:
    lexicon_note = ""  # how many of the given lexicon's entries are in use, and why the others are not

    def __init__(self, model: Model, extras: Extras = NO_EXTRAS, indexes: Indexes | None = None) -> None:
        check_type(model, Model, "model", f"a model in memory (for a file or a name, use {type(self).__name__}.load)")
        self.model, self._extras = model, extras
        self._check_task()
        try:
            self._indexes = indexes or Indexes(model)
        except ModelError as error:
            raise ModelError(f"the model is not valid: {error}; {file.RETRAIN}") from None
        self._idle: dict[str, list[Caller]] = {}

    def _check_task(self) -> None:
        """Refuses a model that cannot do this class's job."""

    @classmethod
    def load(cls, path: FilePath) -> Self:
        """Reads a model file, or the model that `hmmfilter get` made under that name, and checks all of it."""
        return opened(path, cls)

    @classmethod
    def merge(cls, parts: Iterable["Engine"]) -> Self:
        """What training on all their corpora together would have given."""
        from hmmfilter.train.whole_model import merge

        def whole(part: Engine) -> Model:
            if not isinstance(part, Engine):
                raise wrong_type(part, "parts", "made of taggers or segmenters")
            return part._whole_model()

        check_iterable(parts, "parts", "taggers or segmenters")
        return cls(merge(map(whole, parts)))

    def storing(self, given: "UserLexicon | None") -> Self:
        """The same with these entries stored in its model. They come before any given earlier."""
        from hmmfilter.store.lexicon import overlaid

        if given is None:
            return self
        given, extras = given.beside(self._word_counts), self._extras
        entries = given.part()
        if extras.lexicon.words:  # which would otherwise override them
            extras = extras._replace(lexicon=overlaid(extras.lexicon, entries))
        model = self.model._replace(lexicon=overlaid(self.model.lexicon, entries))
        return type(self)(model, extras, self._indexes)._noting(given)

    def _word_counts(self) -> dict[str, float]:
        """Of its corpus."""
        assert self.model.segmenter
        return dict(self.model.segmenter.counted_words())

    def _noting(self, given: "UserLexicon") -> Self:
        self.lexicon_note = given.account(self.words.intersection, None, splits=True)
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.model, self._extras)

    def _whole_model(self) -> Model:
        """With the lexicon of `restricted` stored in it. Rules cannot be stored, so they bring a warning."""
        from hmmfilter.store.lexicon import overlaid

        if self._extras.all_rules():
            import warnings

            warnings.warn("a model holds no rules or unknown_tag; give them to `restricted` again", stacklevel=3)
        return self.model._replace(lexicon=overlaid(self.model.lexicon, self._extras.lexicon))

    def to_bytes(self) -> bytes:
        """The model as its file holds it, with any lexicon. Rules cannot be stored, so they bring a warning."""
        return file.pack(self._whole_model())

    def save(self, path: FilePath) -> None:
        """Writes the model whole or not at all. Only another model, or an empty file, is replaced."""
        file.save(self.to_bytes(), path_of(path))

    @property
    def checksum(self) -> str:
        return file.checksum(self.model)

    @property
    def restrictions_checksum(self) -> str | None:
        """Of the entries and rules that `restricted` gave it, wherever they came from."""
        lexicon, rules = self._extras.lexicon, tuple(rule._replace(origin="") for rule in self._extras.rules)
        return file.checksum((lexicon, rules)) if lexicon.words or rules else None

    @property
    def source(self) -> dict[str, str]:
        """Where `hmmfilter get` had the corpus from, and under what licence."""
        return dict(self.model.source)

    @property
    def splits(self) -> bool:
        """Whether it can take raw text."""
        return self.model.segmenter is not None

    @property
    def notes(self) -> list[str]:
        """What a user should be told about the lexicon and rules."""
        return [self.lexicon_note] if self.lexicon_note else []

    @property
    def column(self) -> str:
        """The column of CoNLL-U that its tags belong in."""
        from hmmfilter.formats.columns import column_for

        part = self.model.tagger
        return (part.column or column_for(part.tags)) if part else "upos"

    @property
    def columns(self) -> tuple[str, ...]:
        """Those of "upos", "xpos", "feats" and "lemma" that it learnt from CoNLL-U with the task `all`."""
        return self.model.columns.names

    @cached_property
    def words(self) -> set[str]:
        """Those of its corpus."""
        return set(self._word_counts())

    def annotate(self, text: str) -> "list[list[Word]]":
        """The sentences of raw text. A line end always ends one."""
        caller = self._take("annotate")
        sentences = caller.annotate(text)
        self._idle["annotate"].append(caller)
        return sentences

    def annotate_all(self, texts: Iterable[str]) -> "Iterator[list[list[Word]]]":
        """`annotate` for each text, as it is asked for."""
        check_iterable(texts, "texts", "strings")
        return map(self.annotate, texts)

    def _take(self, job: str) -> "Caller":
        """A caller for the job that no other thread is using. Put it back in `_idle` unless it failed."""
        try:
            return self._idle[job].pop()
        except LookupError:
            self._idle.setdefault(job, [])
            return self._new_caller(job)

    def _new_caller(self, job: str) -> "Caller":
        from hmmfilter.pipeline.caller import Caller

        return Caller([self.splitting(sentences=job == "annotate")])

    @cached_property
    def _terms(self) -> Grams | None:
        from hmmfilter.pipeline.terms import index_terms

        lexicons = [lexicon for lexicon in (self.model.lexicon, self._extras.lexicon) if lexicon.words]
        return index_terms(lexicons, self._indexes.units()) if lexicons else None

    def splitting(self, sentences: bool = True) -> "Splitting":
        """The step that finds words, and sentences unless they are not wanted, for one thread."""
        if not self.splits:
            raise ModelError(CANNOT_SPLIT)
        return self._indexes.splitting(self._terms, sentences)


def user_lexicon(source: "LexiconSource | None") -> "UserLexicon | None":
    from hmmfilter.pipeline.user_lexicon import UserLexicon

    return None if source is None else UserLexicon.read(source)


def opened[Made: Engine](path: FilePath, make: Callable[[Model], Made]) -> Made:
    name = path_of(path)
    try:
        return make(file.load(model_file(name)))
    except ModelError as error:
        raise ModelError(f"{name}: {error}") from None
