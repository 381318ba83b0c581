"""Remembers a text for each word, where that is slow to work out."""

from cython import address, cast, gil, pointer, sizeof
from cython.cimports.hmmfilter.base.cache import Cache, SharedCache
from cython.cimports.hmmfilter.base.types import Span
from cython.cimports.libc.string import memcpy


class Memo:
    """For one thread. A subclass defines `work_out`. An answer is good until `cache.renew` is called."""

    def __init__(self, shared: SharedCache) -> None:
        self.cache = Cache(shared)

    def get(self, word: Span, variant: int) -> pointer[Span]:
        found = cast("Span*", self.cache.find(word, variant))
        if not found:
            answer = Span(word.text, 0)
            self.work_out(word, variant, address(answer))
            found = cast("Span*", self.cache.new_item(word, variant, sizeof(Span) + answer.size))
            found[0] = Span(cast("u8*", memcpy(found + 1, answer.text, answer.size)), answer.size)
            self.cache.publish(found)
        return found

    def work_out(self, word: Span, variant: int, answer: pointer[Span]) -> int:
        """Sets the answer, which is copied at once."""
        with gil:
            raise NotImplementedError
