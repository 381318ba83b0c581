"""Narrows a word's candidates to the tags that a lexicon entry or a rule allows."""

from cython import cast, p_uchar, p_ushort, pointer, sizeof
from cython.cimports.hmmfilter.base.hashing import hash_text
from cython.cimports.hmmfilter.base.types import UNSEARCHED, Candidate, Entry, Rule, Span, Token
from cython.cimports.hmmfilter.decode.scorer import Scorer
from cython.cimports.hmmfilter.formats.line import Line
from cython.cimports.hmmfilter.model.restrictions import Restrictions
from cython.cimports.libc.string import memcmp


def same(text: p_uchar, part: Span) -> bool:
    return memcmp(text, part.text, part.size) == 0


def fits(rule: pointer[Rule], word: Span) -> bool:
    if word.size < rule.prefix.size + rule.suffix.size:
        return False
    return same(word.text, rule.prefix) and same(word.text + word.size - rule.suffix.size, rule.suffix)


def stands_at(line: Line, i: int, word: Span) -> bool:
    """An empty word asks for nothing."""
    return not word.size or (0 <= i < line.count and line.words[i].size == word.size and same(line.words[i].text, word))


class Restrictor:
    def __init__(self, given: Restrictions, scorer: Scorer) -> None:
        self.given, self.scorer = given, scorer

    def apply(self, line: Line) -> int:
        for i in range(0 if self.given.empty else line.count):
            choice = self.choice_at(line, i)
            if choice >= 0:
                allowed = self.given.choices + choice
                self.restrict(self.scorer.tokens + i + 1, allowed.labels, allowed.count, 0.05)
        return 0

    def choice_at(self, line: Line, i: int) -> int:
        """What narrows word i's tags, or -1. A rule's number is also that of its choice."""
        entry = self.scorer.tokens[i + 1].entry
        if entry.choice == UNSEARCHED:
            self.search(entry, line.words[i])
        for number in range(entry.rule, self.given.rule_count if entry.rule >= 0 else -1):
            rule = self.given.rules + number
            placed = stands_at(line, i - 1, rule.previous) and stands_at(line, i + 1, rule.next)
            if placed and fits(rule, line.words[i]):
                return number
        return entry.choice

    def search(self, entry: pointer[Entry], word: Span) -> None:
        """A soft entry, like a rule, speaks only for a word that the corpus lacks."""
        entry.choice, entry.rule = cast("int", self.given.words.find(hash_text(word)).value) - 1, -1
        choice = self.given.choices + entry.choice
        if entry.choice >= 0 and choice.soft and (entry.word >= 0 or not choice.count):
            entry.choice = -1
        if entry.choice < 0 and entry.word < 0:
            for rule in range(self.given.rule_count):
                if fits(self.given.rules + rule, word):
                    entry.rule = rule
                    break

    def widen(self, token: pointer[Token]) -> int:
        """Makes every tag a candidate, if a poor one."""
        every = cast("u16*", self.scorer.scratch.allocate(2 * self.scorer.tags))
        for tag in range(self.scorer.tags):
            every[tag] = tag
        return self.restrict(token, every, self.scorer.tags, 1e-6)

    def restrict(self, token: pointer[Token], labels: p_ushort, count: int, floor: float) -> int:
        """Keeps the sorted labels, each at least `floor` times as likely as the best of them.

        Labels that the model lacks come last. The first of them rides on the word's likeliest other tag.
        """
        made = cast("Candidate*", self.scorer.scratch.allocate(count * sizeof(Candidate)))
        size = k = 0
        best = 0.0
        while size < count and labels[size] < self.scorer.tags:
            while k + 1 < token.count and token.candidates[k].tag < labels[size]:
                k += 1
            if token.candidates[k].tag == labels[size]:
                made[size] = token.candidates[k]
                best = max(best, made[size].weight / self.scorer.scale(labels[size]))
            else:
                self.scorer.set_candidate(made + size, labels[size], 0.0)
            size += 1
        other = self.stand_in(token, labels, size)
        if other and not best:  # none was a candidate: each counts as just too unlikely to have been one
            best = 1e-3 * other.weight / self.scorer.scale(other.tag)
            floor = 1.0 if size == count else 50.0
        for i in range(size):
            made[i].weight = max(made[i].weight, floor * best * self.scorer.scale(made[i].tag), 1e-30)
        if other and size < count:
            place = size
            while place and made[place - 1].tag > other.tag:
                made[place] = made[place - 1]
                place -= 1
            made[place] = other[0]
            made[place].label = labels[size]
            size += 1
        token.candidates, token.count = made, size
        return 0

    def stand_in(self, token: pointer[Token], labels: p_ushort, count: int) -> pointer[Candidate]:
        """The likeliest candidate that is not among the sorted labels, if there is one."""
        found, best, i = cast("Candidate*", 0), -1.0, 0
        for k in range(token.count):
            candidate = token.candidates + k
            while i < count and labels[i] < candidate.tag:
                i += 1
            likelihood = candidate.weight / self.scorer.scale(candidate.tag)
            if (i == count or labels[i] != candidate.tag) and likelihood > best:
                found, best = candidate, likelihood
        return found
