"""The splitter's weights. Each feature, be it a run of units or their shapes, has one short row of small integers."""

from cython import cast, p_uint, pointer
from cython.cimports.hmmfilter.base.keytable import KeyTable
from cython.cimports.hmmfilter.base.memory import Buffer, items
from cython.cimports.hmmfilter.store.grams import LANES, Gram
from cython.cimports.hmmfilter.store.weights import checked_features

from hmmfilter.store.model import WeightColumns


class Grams(KeyTable):
    def __init__(self, columns: WeightColumns | None = None) -> None:
        self.read(columns or WeightColumns())

    def find(self, key: int) -> pointer[Gram]:
        return cast("Gram*", self.item(key))

    def find_all(self, keys: p_uint, count: int, found: pointer[pointer[Gram]]) -> None:
        self.find_items(keys, count, cast("Item**", found))

    def insert(self, key: int) -> pointer[Gram]:
        return cast("Gram*", self.new_item(key))

    def number(self, gram: pointer[Gram]) -> int:
        """Of its slot."""
        return gram - cast("Gram*", self.items)

    def read(self, columns: WeightColumns) -> int:
        features = checked_features(columns, LANES)
        self.make_room(features)
        gaps, sizes = cast("u32*", items(columns.feature_gaps)), cast("u16*", items(columns.feature_sizes))
        lanes, values = cast("u16*", items(columns.weight_tags)), cast("i16*", items(columns.weights))
        key = at = 0
        for i in range(features):
            key += gaps[i]
            gram = self.insert(key or 1)
            for _ in range(sizes[i]):
                gram.lanes[lanes[at]] = values[at]
                at += 1
        return 0

    def columns(self) -> WeightColumns:
        """Without the lanes that are 0."""
        gaps, sizes, lanes, values = Buffer(), Buffer(), Buffer(), Buffer()
        grams, last = cast("Gram*", self.items), 0
        for i in range(self.size):
            before = lanes.size
            for lane in range(LANES):
                if grams[i].lanes[lane]:
                    cast("u16*", lanes.extend(2))[0] = lane
                    cast("i16*", values.extend(2))[0] = grams[i].lanes[lane]
            if lanes.size > before:
                cast("u32*", gaps.extend(4))[0] = grams[i].key - last
                cast("u16*", sizes.extend(2))[0] = (lanes.size - before) // 2
                last = grams[i].key
        return WeightColumns(gaps.take(), sizes.take(), lanes.take(), values.take())
