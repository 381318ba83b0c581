"""A model's parts, checked and indexed. Every tagger and segmenter of one model shares them, as do their threads."""

from functools import cached_property
from typing import TYPE_CHECKING

from hmmfilter.base.cache import SharedCache
from hmmfilter.methods.factory import Scorers
from hmmfilter.methods.tagger_tables import Tables
from hmmfilter.store.grams import Grams
from hmmfilter.store.model import Model
from hmmfilter.store.outside import OutsideWords
from hmmfilter.store.weights import Weights
from hmmfilter.text.spelling import Folder

if TYPE_CHECKING:
    from hmmfilter.base.memo import Memo
    from hmmfilter.methods.expansions import Expansions
    from hmmfilter.pipeline.splitting import Splitting
    from hmmfilter.store.lemma_index import LemmaIndex
    from hmmfilter.text.units import Units

MEMO_BYTES = 3 << 20


class Indexes:
    def __init__(self, model: Model) -> None:
        self.model, self.folder, outside = model, Folder(model.folding), OutsideWords(model.outside)
        self.tables = model.tagger and Tables(model.tagger, self.folder, outside)
        self.details = model.details and Scorers(Tables(model.details, self.folder, outside, grouped=True))
        self.labels = model.unit_tagger and Scorers(Tables(model.unit_tagger, self.folder, outside))
        self.shared_lemmas, self.shared_expansions = SharedCache(MEMO_BYTES), SharedCache(MEMO_BYTES)
        if segmenter := model.segmenter:
            self.grams, self.judge = Grams(segmenter.grams), Weights(segmenter.judge, 1)
            if not self.grams.count:
                from hmmfilter.features.gaps import list_words

                list_words(self.grams, segmenter.words, self.units())

    def units(self) -> "Units":
        from hmmfilter.text.units import Units

        assert self.model.segmenter
        return Units(self.folder, self.model.segmenter.whole_units)

    @cached_property
    def expansions(self) -> "Expansions":
        from hmmfilter.methods.expansions import Expansions

        assert self.model.segmenter
        return Expansions.unpack(self.model.segmenter.expansions, self.folder)

    @cached_property
    def lemmas(self) -> "LemmaIndex":
        from hmmfilter.store.lemma_index import LemmaIndex

        fine = self.model.details or self.model.tagger
        assert fine
        return LemmaIndex(self.model.columns, [tag.partition("\t")[0] for tag in fine.tags])

    def lemma_memo(self) -> "Memo | None":
        if "lemma" not in self.model.columns.names:
            return None
        from hmmfilter.methods.lemmas import Lemmatiser

        return Lemmatiser(self.shared_lemmas, self.lemmas)

    def splitting(self, terms: Grams | None, sentences: bool) -> "Splitting":
        from hmmfilter.methods.word_search import WordSearch
        from hmmfilter.pipeline.splitting import Splitting
        from hmmfilter.pipeline.terms import Terms

        part, labeller, expansions = self.model.segmenter, None, None
        assert part
        if self.labels:
            from hmmfilter.methods.labeller import Labeller

            tagger = self.labels.tables.part
            words = part.words if tagger.settings.crf_units and not tagger.can.adds_up else b""
            labeller = Labeller(self.labels.decoder(), tagger.tags, not part.grams.weights, words)
        if part.expansions:
            from hmmfilter.methods.expansions import Expander

            expansions = Expander(self.shared_expansions, self.expansions)
        search, matched = WordSearch(self.grams, self.units()), terms and Terms(terms)
        return Splitting(search, labeller, matched, self.judge, part.learnt_sentences, expansions, sentences)
