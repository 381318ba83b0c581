"""Fits a CRF. Each part of the corpus gets its features from the counts of the other parts, so that training meets
unknown words, and unreliable counts, about as often as tagging will."""

import math
from collections.abc import Callable, Sequence

from hmmfilter.model.counter import Counter
from hmmfilter.model.crf_examples import Examples
from hmmfilter.model.crf_trainer import CrfTrainer
from hmmfilter.model.data import Model, Sentence, pack_words
from hmmfilter.model.guesser import with_guesser
from hmmfilter.model.settings import Settings
from hmmfilter.model.tables import Tables


def joined(sentences: Sequence[Sentence]) -> set[str]:
    """The words of several units that a segmenter's labels mark."""
    words, word = set(), ""
    for units, labels in sentences:
        for unit, label in zip(units, labels, strict=True):
            word = unit if label in "BS" else word + unit
            if label == "E":
                words.add(word)
    return words


def trainer_for(sentences: list[Sentence], model: Model, settings: Settings) -> tuple[CrfTrainer, Examples]:
    size = math.ceil(len(sentences) / settings.crf_folds)
    folds = [sentences[start : start + size] for start in range(0, len(sentences), size)]
    terms = [joined(fold) if model.task == "segment" else set() for fold in folds]
    examples = Examples(model.tags)
    for number, fold in enumerate(folds):
        others = Counter()
        others.add_sentence([" "] * len(model.tags), list(model.tags), 1e-6)  # so that it numbers the tags alike
        for words, tags in sentences[: number * size] + sentences[(number + 1) * size :]:
            others.add_sentence(words, tags, 1.0)
        dictionary = pack_words(set().union(*terms[:number], *terms[number + 1 :]))
        partial = others.model()._replace(task=model.task, dictionary=dictionary)
        examples.extend(fold, Tables(partial, settings))
    return CrfTrainer(Tables(model, settings), examples), examples


def fit_crf(sentences: list[Sentence], model: Model, progress: Callable[[float], None], settings: Settings) -> Model:
    """Adds the weights to a model that has the sentences' counts."""
    settings = settings.for_task(model.task)
    trainer, examples = trainer_for(sentences, model, settings)
    order = examples.sentences
    for _ in range(settings.crf_passes):
        order = trainer.shuffled(order)
        for start in range(0, len(order), 200):
            batch = order[start : start + 200]
            for first, count in batch:
                trainer.step(first, count, True)
            progress(len(batch) / len(order) / settings.crf_passes)
    return trainer.learner.export(with_guesser(model, settings) if settings.advice else model, settings.crf_prune)
