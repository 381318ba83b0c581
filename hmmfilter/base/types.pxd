# The records that pass between kernels. With T tags, tag T is the sentence boundary and a "row" has T + 1 numbers.

from libc.stdint cimport int16_t, int64_t, uint8_t, uint16_t, uint32_t, uint64_t

ctypedef uint8_t u8
ctypedef uint16_t u16
ctypedef uint32_t u32
ctypedef uint64_t u64
ctypedef int16_t i16
ctypedef int64_t i64

cdef extern from *:
    void prefetch(const void* address) noexcept nogil  # a hint to the processor; setup.py defines it

cdef enum:  # kinds of character
    SYMBOL = 1, DIGIT, UPPER, LOWER, HAN, LETTER, ACCENT

cdef enum:  # classes of word: the last that one of its characters belongs to
    MARKS, NUMBER, LATIN, OTHER, CHINESE, CLASSES

cdef enum:  # the words of Table.summary
    EVERY_WORD, RARE_WORDS, WORD_TYPES

cdef enum:  # what the CRF knows a word by
    IDENTITY, AMBIGUITY, USUAL, OUTLINE, TRAITS

cdef enum:
    MAX_FEATURES = 64  # of one word
    ADVISED = 4  # tags that the HMM suggests to the CRF for each word
    REACH = 2  # words that the CRF sees on each side
    UNSEARCHED = -2  # an Entry's choice until the lexicon has been asked
    BACK_BITS = 16  # a lattice cell ends in a candidate and a state of the column before
    CELL_BITS = 29
    MAX_STATES = 0xFFFF  # in a column

cdef union Bits:  # positive doubles order as their bits do
    double real
    i64 integer

cdef struct Span:  # UTF-8 text that something else owns
    const u8* text
    Py_ssize_t size

cdef struct Slot:  # of a Map; a key of 0 marks a free one
    u64 key
    u64 value

cdef struct Count:  # how often (previous tag, word, tag, next tag) occurred
    double count
    u32 word
    u16 tag, previous, next

cdef struct Rows:  # the counts of one word under one tag, sorted by previous and then next tag
    const u16* previous
    const u16* next
    const double* count
    Py_ssize_t size

cdef struct Word:  # a known one
    u64 twin
    int usual, second  # its commonest tags; -1 for none
    int other_spelling  # the next word with the same folded form, or -1

cdef struct Clue:  # what a feature of a word's spelling looked at
    int kind
    int tag  # of a related known word, or -1
    Py_ssize_t start, end  # characters of the folded word

cdef struct History:  # of a weight in training
    float squares  # of its slopes
    float lateness  # its average less its present value

cdef struct Arrival:  # what it means to enter a context from one previous tag
    float boost  # emission = the candidate's weight * boost
    int row  # where the probabilities of the next tag begin in Scorer.rows
    # Until that is first needed: minus the index of the first of the context's counts that has this previous tag.

cdef struct Context:  # a tag, or a frequent word under a tag: what transitions are conditioned on
    Rows counts
    float* own  # P(next | context, ...) = own[next] + rest * P(next | less context)
    float rest
    int tag
    Arrival arrivals[1]  # by previous tag; only [0] in a first-order method

cdef struct Candidate:
    Context* context
    float weight
    u16 tag
    u16 label  # what is written: the tag, or a lexicon's tag that the model lacks

cdef struct Entry:  # all that a word's own spelling and counts decide, cached
    int word  # in the vocabulary, or -1
    int choice  # of its lexicon entry, or -1
    int rule  # the first whose pattern it matches, or -1
    int count
    Candidate candidates[1]  # `count` of them, in tag order

cdef struct Profile:
    u64 traits[TRAITS]
    int settled  # the tag of a frequent word that next to never has another, and so needs no scores; or -1

cdef struct Match:  # a unit's hash, and the lengths of the longest dictionary words around it
    u64 unit
    int starting, ending, covering
    int open  # with `key`, the start and hash of a run of units that may still grow into a word
    u64 key

cdef struct Advice:
    u16 tags[ADVISED]
    float scores[ADVISED]

cdef struct ExampleWord:  # a word in the CRF's training data
    Profile profile
    Py_ssize_t starts[2 * REACH + 2]  # of its features at each offset, in Examples.keys

cdef struct Example:  # one occurrence of it
    Py_ssize_t start  # of the features that look at two words
    int word
    int tag

cdef struct Token:  # one column of the lattice
    u64 key
    Entry* entry
    Candidate* candidates
    Py_ssize_t first  # its first state
    int count
    u16 groups
    u16 best  # the winning path's state, counted from `first`

cdef struct State:  # a tag, and in a second-order method the tag before it
    double score  # of the best path to here, scaled so that the column's best is about 1
    float emission
    u32 row
    u16 tag
    u16 history  # what the next column remembers of this state: its tag, or 0 in a first-order method
    u16 candidate
    u16 back  # the best predecessor, counted from its column's first state

cdef struct Flow:  # forward-backward's numbers for one state
    double forward  # scaled to sum to 1 in each column
    double inflow  # sum over predecessors of forward * transition
    double posterior

cdef struct Rule:
    Span prefix, suffix, previous, next

cdef struct Choice:  # the labels that a lexicon entry or a rule allows, sorted
    const u16* labels
    int count
    bint soft
