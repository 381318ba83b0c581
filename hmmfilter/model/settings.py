"""The tuned numbers. One set serves all corpora; each was chosen on dev splits."""

from typing import NamedTuple


class Settings(NamedTuple):
    # Decoding.
    beam: int = 10  # in bits (6.9 nats), or 0 for none
    cache: int = 1 << 16  # each thread keeps up to cache * (tags + 300) bytes of derived scores: 22 MB for 43 tags
    # hmm. mix(row, back, D) = (row + D * k * back) / (total(row) + D * k), for a row with k distinct outcomes.
    transition_mix: float = 9.0
    emission_mix: float = 4.0
    frequent: float = 5.0  # a word seen this often has transitions of its own; the others share theirs
    guess_mass: float = 0.5  # the guesser counts as this many occurrences of a word
    guess_up_to: float = 10.0  # and is not asked about a word seen more often
    guesses: int = 6
    cut: float = 3e-3  # a tag this much less likely than the word's best is no candidate
    temperature: float = 1.5  # of confidences; for unknown words, halfway to 1
    # The guesser.
    rare: float = 50.0  # it learns from words seen at most this often
    passes: int = 6
    rate: float = 0.25
    prune: float = 0.2  # smaller weights are not stored
    small_class: float = 0.01  # a class of words with less than this share of the rare ones goes by its own tags
    # crf.
    crf_passes: int = 10
    crf_rate: float = 0.1
    crf_dropout: float = 0.3
    crf_prune: float = 0.05
    crf_folds: int = 10
    crf_margin: float = 5.0  # nats below a word's best tag within which the others are candidates
    crf_candidates: int = 12
    crf_temperature: float = 2.0
    settled: float = 100.0  # a word seen this often, next to always with one tag, gets that tag without scores
    advice: float = 0.4  # the weight of the HMM's log posteriors
    advice_floor: float = 0.01  # below which it tells no tags apart
    # Both learners.
    adagrad_start: float = 0.1
    burn_in: float = 0.3  # the share of training after which weights are averaged
    negligible: float = 0.01  # a slope that is not worth a step
    dense: int = 128  # a feature seen once for every this many tags has a weight for each; a rarer one only for its own
    # adapt.
    adapt_passes: int = 3
    raw_weights: tuple[float, float] = (0.03, 0.1)  # the range of an untagged word's weight, beside a tagged one's
    raw_words: float = 400.0  # within that range, the weight is this over the number of tagged words
    raw_share: float = 10.0  # all untagged words together weigh at most this many times the tagged ones
    least_count: float = 0.45  # a less likely reading is not counted, or it would feed on itself

    def without_anchor(self) -> "Settings":
        """For adapting a bare lexicon: plain Baum-Welch on tags alone, since words' own transitions fit anything."""
        return self._replace(adapt_passes=10, raw_weights=(1.0, 1.0), raw_share=100.0, least_count=0.005, frequent=1e18)

    def for_task(self, task: str) -> "Settings":
        """A segmenter has fewer features, four labels and a great many units to get through."""
        return self._replace(crf_dropout=0.1, crf_prune=0.1, crf_margin=3.0, advice=0.0) if task == "segment" else self


DEFAULTS = Settings()
