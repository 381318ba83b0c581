"""Baum-Welch on untagged text, anchored to the tagged counts."""

from collections.abc import Callable, Iterable

from hmmfilter.errors import InputError
from hmmfilter.model.counter import Counter
from hmmfilter.model.data import Lexicon, Model
from hmmfilter.model.expectation import Expectation
from hmmfilter.model.lexicon import entries_of
from hmmfilter.model.settings import Settings
from hmmfilter.model.training import finish, with_counts

Report = Callable[[int, float, int], None]  # told each pass's number, log likelihood and words


def seed(lexicon: Lexicon, settings: Settings) -> Model:
    """A first model for a lexicon alone: each entry is a fraction of a one-word sentence, shared among its tags."""
    counter = Counter()
    for word, tags, _ in entries_of(lexicon):
        for tag in tags:
            counter.add_sentence([word], [tag], settings.seed_weight / len(tags))
    if not lexicon.words:
        raise InputError("the lexicon has no entry with a tag; write word<TAB>TAG")
    return finish(counter, Model(lexicon=lexicon), settings)


def reestimate(base: Model, expectation: Expectation, settings: Settings) -> Model:
    """The M step: the tagged counts, plus the expected ones at a weight that keeps them from taking over."""
    expected = with_counts(base, expectation.counter)
    tagged, raw = (sum(memoryview(model.occurrences).cast("d")) for model in (base, expected))
    counter = Counter()
    counter.add_model(base, 1.0)
    counter.add_model(expected, max(min(settings.raw_weight, settings.raw_share * tagged / max(raw, 1e-9)), 1e-6))
    return finish(counter, base, settings)


def count_text(expectation: Expectation, sentences: Iterable[list[str]]) -> tuple[float, int]:
    """The E step. Returns the text's log likelihood and number of words."""
    log_likelihood, size = 0.0, 0
    for words in sentences:
        if words:
            log_likelihood += expectation.add(words)
            size += len(words)
    if not size:
        raise InputError("there is no text to adapt to; give segmented sentences, one a line")
    return log_likelihood, size
