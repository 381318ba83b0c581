"""The sentences given to `explain`, each with the tags that the user proposes for it, if any."""

from collections.abc import Collection, Iterator

from hmmfilter.base.errors import input_error
from hmmfilter.formats.reader import Record, quote, split_token
from hmmfilter.formats.source import Block, TextOptions
from hmmfilter.formats.stream import read_batches


def read_proposals(
    blocks: Iterator[Block], options: TextOptions, tags: Collection[str], column: str
) -> Iterator[Record]:
    """In a named format, a sentence has tags on all its words or on none. Otherwise each line speaks for itself."""
    known = () if options.format == "slash" else tags  # there, a strange tag is a slip to point out
    for batch in read_batches(blocks, options, default_column=column, tags=known):
        for given in batch:
            sentence = Record(given.words, given.tags, given.source, given.line)
            if options.format is None:
                sentence = split_if_tagged(sentence, options.separator or "/", tags)
            elif not all(given.tags):
                if options.format == "slash" or any(given.tags):
                    bare = quote(given.words[given.tags.index("")])
                    raise input_error(given.source, given.line, f"{bare} has no tag; give every word one, or none")
                sentence = sentence._replace(tags=[])
            if sentence.words:
                yield sentence


def split_if_tagged(sentence: Record, separator: str, tags: Collection[str]) -> Record:
    """A line that is nearly word/TAG is a slip, but `3/4` or a URL among plain words is a word."""
    if separator not in "".join(sentence.words):
        return sentence
    pairs = [split_token(token, separator) or (token, "") for token in sentence.words]
    words, proposed = [word.rstrip() for word, _ in pairs], [tag.lstrip() for _, tag in pairs]
    strange = [token for token, tag in zip(sentence.words, proposed, strict=True) if tag not in tags]
    if not strange:
        return sentence._replace(words=words, tags=proposed)
    folded = {tag.casefold() for tag in tags}
    near = sum(tag.casefold() in folded for tag in proposed)
    if 2 * near > len(words) or (near and all(proposed)):
        raise input_error(
            sentence.source,
            sentence.line,
            f"{quote(strange[0])} has none of the model's tags, in a line of word{separator}TAG; "
            "`hmmfilter inspect --tags` lists them, and --from words takes the line as plain words",
        )
    return sentence
