"""hmmfilter segment"""

from hmmfilter.cli import options as shared
from hmmfilter.cli.console import write
from hmmfilter.cli.models import model_path, report_lexicon
from hmmfilter.formats.source import read_blocks
from hmmfilter.segmenter import Segmenter
from hmmfilter.stream import transform


def command(
    files: shared.Files = None,
    model: shared.ModelPath = None,
    jobs: shared.Jobs = None,
    lexicon: shared.LexiconPath = None,
    encoding: shared.Encoding = "utf-8",
    errors: shared.Errors = "strict",
    quiet: shared.Quiet = False,
) -> None:
    """Split raw text into words."""
    options = shared.text_options(encoding=encoding, errors=errors)
    segmenter = Segmenter.load(model_path(model))
    if lexicon is not None:
        segmenter = segmenter.restricted(lexicon)
        report_lexicon(segmenter, quiet)
    for answer in transform(
        (block.data for block in read_blocks(files or [], options)), segmenter.block_segmenter, jobs
    ):
        write(answer)
