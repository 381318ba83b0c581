"""A linear model's weights: for each feature, a small integer for some of the tags."""

from cython import cast, declare, p_float, p_short, p_ulonglong, sizeof
from cython.cimports.hmmfilter.base.keytable import KeyTable
from cython.cimports.hmmfilter.base.memory import Buffer, items
from cython.cimports.hmmfilter.base.types import prefetch
from cython.cimports.hmmfilter.store.weights import FEW, STEPS_IN_ONE, VECTOR, WHOLE, Weight
from cython.cimports.libc.string import memset

from hmmfilter.base.errors import ModelError
from hmmfilter.store.model import WeightColumns


def checked_features(columns: WeightColumns, width: int) -> int:
    """How many there are. Raises ModelError unless the columns fit together."""
    features, stored = len(columns.feature_sizes) // 2, 0
    sizes, tags = cast("u16*", items(columns.feature_sizes)), cast("u16*", items(columns.weight_tags))
    for i in range(features):
        stored += sizes[i]
    if [*map(len, columns)] != [4 * features, 2 * features, 2 * stored, 2 * stored]:
        raise ModelError("its weights do not fit together")
    for i in range(stored):
        if tags[i] >= width:
            raise ModelError("a weight has no tag")
    return features


class Weights(KeyTable):
    """A feature is known by the low 32 bits of its hash.

    Most features have FEW weights or fewer, so finding them is one wait for memory. The others have a row: a count and
    that many `Weight`s, or WHOLE and then `stride` numbers. Row 0 is all zeros.
    """

    rows: p_short
    stride: int

    def __init__(self, columns: WeightColumns, width: int) -> None:
        self.width, self.stride = width, (width + VECTOR - 1) // VECTOR * VECTOR
        self.row_memory = Buffer()
        self.read(columns, checked_features(columns, width))

    def read(self, columns: WeightColumns, features: int) -> int:
        self.make_room(features)
        self.row_memory.zeros(2 + 2 * self.stride)
        gaps, sizes = cast("u32*", items(columns.feature_gaps)), cast("u16*", items(columns.feature_sizes))
        tags, values = cast("u16*", items(columns.weight_tags)), cast("i16*", items(columns.weights))
        key = at = 0
        for i in range(features):
            key += gaps[i]
            before, size = self.count, cast("int", sizes[i])
            slot = cast("Feature*", self.new_item(key or 1))
            if self.count == before:  # a crf's feature has the key of one of the guesser's
                at += size
                continue
            listed = cast("Weight*", slot.few)
            whole = max(FEW, self.width // VECTOR) < size <= self.width  # then vector instructions beat a loop
            if size > FEW:
                if self.row_memory.size >> 32:
                    raise MemoryError
                slot.row = self.row_memory.size // 2
                room = 2 + (2 * self.stride if whole else size * sizeof(Weight))
                row = cast("i16*", memset(self.row_memory.extend(room), 0, room))
                row[0], listed = WHOLE if whole else size, cast("Weight*", row + 1)
            for j in range(size):
                if whole:
                    row[1 + tags[at]] = values[at]
                else:
                    listed[j] = Weight(tags[at], values[at])
                at += 1
        self.rows = cast("i16*", self.row_memory.data)
        return 0

    def locate(self, keys: p_ulonglong, count: int) -> None:
        """Replaces features' hashes by their places, and asks for the memory that `add` will read."""
        short_keys, found = declare("unsigned int[192]"), declare("void*[192]")  # MOST_AT_ONCE
        for i in range(count):
            short_keys[i] = cast("u32", keys[i]) or 1
        self.find_items(cast("u32*", short_keys), count, cast("Item**", found))
        for i in range(count):
            keys[i], row = cast("Item*", found[i]) - self.items, self.rows + cast("Feature*", found[i]).row
            prefetch(row)
            prefetch(row + 32)  # the next line of the processor's cache

    def add(self, places: p_ulonglong, count: int, sums: p_short) -> None:
        """`sums` has `stride` numbers. The rows are first sorted by kind, which takes no branch."""
        whole_rows, listed_rows = declare("unsigned int[194]"), declare("unsigned int[192]")  # for MOST_AT_ONCE
        wholes, lists, stride = 0, 0, self.stride & -VECTOR  # the mask tells the compiler that no sum is left over
        for i in range(count):
            feature = cast("Feature*", self.items + places[i])
            for j in range(FEW):
                sums[feature.few[j].tag] += feature.few[j].steps
            whole_rows[wholes] = listed_rows[lists] = feature.row
            wholes += self.rows[feature.row] == WHOLE
            lists += self.rows[feature.row] > 0
        for i in range(lists):
            row = self.rows + listed_rows[i]
            listed = cast("Weight*", row + 1)
            for j in range(row[0]):
                sums[listed[j].tag] += listed[j].steps
        whole_rows[wholes] = whole_rows[wholes + 1] = 0
        for i in range(0, wholes, 3):  # three at a time, which saves writing the sums
            one, two, three = self.rows + whole_rows[i], self.rows + whole_rows[i + 1], self.rows + whole_rows[i + 2]
            for tag in range(stride):
                sums[tag] += one[1 + tag] + two[1 + tag] + three[1 + tag]

    def as_scores(self, sums: p_short, scores: p_float) -> None:
        """Both have `stride` numbers."""
        for tag in range(self.stride & -VECTOR):
            scores[tag] = sums[tag] * cast("float", 1 / cast("double", STEPS_IN_ONE))
