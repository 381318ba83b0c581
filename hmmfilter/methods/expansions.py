"""Which tokens stand for several words: `du` for de le, `didn't` for did n't."""

from typing import NamedTuple

from cython import gil, pointer
from cython.cimports.hmmfilter.base.cache import SharedCache
from cython.cimports.hmmfilter.base.hashing import Map
from cython.cimports.hmmfilter.base.memo import Memo
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.hmmfilter.text.spelling import Folder, Spelling
from cython.cimports.hmmfilter.text.strings import Strings, decoded

from hmmfilter.base.unicode import grapheme_starts
from hmmfilter.methods.lemmas import shared_length
from hmmfilter.store.model import pack_words, unpack_words

LONGEST_ENDING = 8
MULTIWORD, ADJOINING, DOUBTFUL = "m", "a", "d"  # the manners of an expansion; see Expansion


class Expansion(NamedTuple):
    """Of a token, or of an ending. In lower case; with no words, it says that there is none.

    The words of a MULTIWORD token are written under a range in CoNLL-U, and ADJOINING ones as tokens of their own.
    A DOUBTFUL token is a multiword one only where its context says so.
    """

    manner: str = MULTIWORD
    words: tuple[str, ...] = ()


NO_EXPANSION = Expansion()


class Expansions:
    """A token's own entry counts, or else that of its longest ending, which has `*` before it."""

    def __init__(self, table: dict[str, Expansion], folder: Folder) -> None:
        self.table, self.folder = table, folder

    @classmethod
    def unpack(cls, packed: bytes, folder: Folder) -> "Expansions":
        rows = [row.split("\t") for row in unpack_words(packed)]
        return cls({row[0]: Expansion(row[1][:1], tuple(filter(None, row[2:]))) for row in rows if row[1:]}, folder)

    def pack(self) -> bytes:
        return pack_words(["\t".join([key, each.manner, *each.words]) for key, each in sorted(self.table.items())])

    def find(self, folded: str) -> Expansion:
        if folded in self.table and not folded.startswith("*"):
            return self.table[folded]
        for start in range(max(len(folded) - LONGEST_ENDING, 1), len(folded)):
            found = self.table.get("*" + folded[start:])
            if found and found.words:
                return found._replace(words=(folded[:start] + found.words[0].removeprefix("*"), *found.words[1:]))
            if found:
                return found
        return NO_EXPANSION

    def expand(self, token: str) -> str:
        """The manner and then the words, an LF before each, spelt as far as can be as in the token; or nothing."""
        spelling = Spelling(self.folder)
        folded = spelling.folded_form(token)
        manner, words = self.find(folded)
        if len(words) < 2 or (manner != ADJOINING and len(token.split()) > 1):  # a multiword token holds no space
            return ""
        if "".join(words) == folded:
            spelt = slices(token, words, spelling)
        else:
            spelt = [] if manner == ADJOINING else cased_like(token, folded, words)
        return "\n".join([manner, *spelt]) if spelt else ""


class Expander(Memo):
    """Gives what `expand` does. It asks only about a token that is, or ends in, one of `endings`: those of the table's
    entries that have words."""

    def __init__(self, shared: SharedCache, expansions: Expansions) -> None:
        Memo.__init__(self, shared)
        self.expansions, self.text, self.endings = expansions, Strings(), Map()
        self.longest_ending = LONGEST_ENDING
        self.spelling = Spelling(self.expansions.folder)
        for key, expansion in self.expansions.table.items():
            if expansion.words:
                self.spelling.set_letters(key.removeprefix("*"))
                self.endings.insert(self.spelling.part(0, self.spelling.size)).value = 1

    def work_out(self, token: Span, variant: int, answer: pointer[Span]) -> int:
        self.spelling.read(token, False)
        size, listed = self.spelling.size, self.endings.find(self.spelling.folded).value
        for start in range(max(size - self.longest_ending, 1), size):
            listed |= self.endings.find(self.spelling.part(start, size)).value
        if listed:
            with gil:
                self.text.load([self.expansions.expand(decoded(token))])
            answer[0] = self.text.whole
        return 0


def cased_like(token: str, folded: str, words: tuple[str, ...]) -> list[str]:
    """The words, with the token's capitals: `Du` gives De le, and `DU` gives DE LE."""
    shared = shared_length(folded, words[0]) if len(folded) == len(token) else 0
    first, rest = token[:shared] + words[0][shared:], words[1:]
    if token.isupper() and len(token) > 1:
        return [word.upper() for word in (first, *rest)]
    return [first[0].upper() + first[1:] if token[0].isupper() else first, *rest]


def slices(token: str, words: tuple[str, ...], spelling: Spelling) -> list[str]:
    """The parts of the token that fold to the words; none if one would begin with a space or inside a grapheme."""
    parts = []
    for word in reversed(words[1:]):
        start = max([start for start in grapheme_starts(token) if spelling.folded_form(token[start:]) == word] or [0])
        if not start or token[start].isspace() or token[start - 1].isspace():
            return []
        parts.append(token[start:])
        token = token[:start]
    return [token, *reversed(parts)]
