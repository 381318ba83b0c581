"""Why a sentence got its tags, as data. All scores are natural logs."""

from collections.abc import Iterable, Sequence
from operator import attrgetter, itemgetter
from typing import NamedTuple

from hmmfilter.base.errors import InputError
from hmmfilter.formats.entries import Rule
from hmmfilter.pipeline.caller import Caller
from hmmfilter.pipeline.restrictions import Restrictions
from hmmfilter.search.trace import Move, Trace
from hmmfilter.store.vocabulary import Vocabulary

SCORE, WEIGHT = attrgetter("score"), itemgetter(1)


class Reasons(NamedTuple):
    """For one word."""

    word: str
    step: Move  # on the winning path
    confidence: float
    options: list[Move]  # the best step into each candidate tag, best first; for the winning tag, `step`
    known: bool  # the corpus has the word, or a twin of it
    source: str  # where its candidates came from
    evidence: list[tuple[str, float]]  # for an unknown word, each feature's weight for the tag, largest first
    origin: str  # the kind of its source: corpus, twin, unknown, lexicon or rule


class Rival(NamedTuple):
    """The path that the user proposed."""

    steps: list[Move]  # one for each word, and one to the end
    candidates: list[bool]  # for each word, whether the tag was a candidate; if not, its emission is a ceiling


class Explanation(NamedTuple):
    words: list[Reasons]
    end: Move  # its score is the winning path's
    rival: Rival | None


class Sources(NamedTuple):
    vocabulary: Vocabulary
    restrictions: Restrictions
    rules: Sequence[Rule]

    def describe(self, word: str, number: int, choice: int) -> tuple[str, str]:
        """A word's source and origin, from its numbers in the vocabulary and among the choices."""
        if 0 <= choice < len(self.rules):
            return f"rule {self.rules[choice].origin}", "rule"
        if choice >= 0:
            return f"lexicon entry {word} {' '.join(self.restrictions.choice_tags[choice])}", "lexicon"
        if number < 0:
            return "unknown word", "unknown"
        known, count = self.vocabulary.word(number)
        seen = "seen 1 time" if count == 1 else f"seen {count:,.10g} times"
        return (seen, "corpus") if known == word else (f"{seen} as {known}", "twin")


def explain(caller: Caller, sentence: Iterable[str], tags: Sequence[str] | None, sources: Sources) -> Explanation:
    triples, labels = caller.triples(sentence), sources.restrictions.labels
    trace = Trace(caller.decoder, labels)
    path, reasons = trace.path(), []
    for i, candidates in enumerate(trace.candidates()):
        word, _, confidence = triples[i]
        winner = path[i]
        options = [winner if step.tag == winner.tag else step for step in candidates]
        options.sort(key=SCORE, reverse=True)
        number, choice = trace.origin(i)
        evidence = sorted(filter(WEIGHT, trace.evidence(i)), key=WEIGHT, reverse=True) if number < 0 else []
        source, origin = sources.describe(word, number, choice)
        reasons.append(Reasons(word, winner, confidence, options, number >= 0, source, evidence, origin))
    if tags is None:
        return Explanation(reasons, path[-1], None)
    if len(tags) != len(triples):
        raise InputError(f"{len(triples)} words but {len(tags)} tags; give one tag for each word")
    if strange := [tag for tag in tags if tag not in labels]:
        raise InputError(f"the model has no tag '{strange[0]}'; `hmmfilter inspect --tags` lists those it has")
    were_candidates = trace.force([labels.index(tag) for tag in tags])
    return Explanation(reasons, path[-1], Rival(trace.path(), were_candidates))
