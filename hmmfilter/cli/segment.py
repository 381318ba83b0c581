"""hmmfilter segment"""

from typing import Annotated

from typer import Option

from hmmfilter.cli import options as shared
from hmmfilter.cli.model_files import model_path, obeying
from hmmfilter.cli.streaming import raw_input, stream
from hmmfilter.formats.writer import Output, writer_for
from hmmfilter.pipeline.segmenter import Segmenter

FORMATS = ("words", "jsonl", "conllu")


def command(
    files: shared.Files = None,
    model: shared.ModelPath = None,
    to: Annotated[str, Option("--to", metavar="FORMAT", help="words, jsonl (with offsets) or conllu.")] = "words",
    sentences: shared.Sentences = False,
    paragraphs: shared.Paragraphs = False,
    jobs: shared.Jobs = None,
    lexicon: shared.LexiconPaths = None,
    encoding: shared.Encoding = "utf-8",
    errors: shared.Errors = "strict",
    quiet: shared.Quiet = False,
) -> None:
    """Split raw text into words."""
    options = shared.text_options(encoding=encoding, errors=errors)
    output = Output(shared.choice("--to", to, FORMATS), sentences=sentences)
    segmenter = obeying(Segmenter.load(model_path(model)), lexicon, quiet)
    source = raw_input(files, options, paragraphs, quiet)
    needs_sentences = sentences or output.format != "words"
    stream(source, lambda: [segmenter.splitting(needs_sentences)], lambda: writer_for(output), jobs)
