"""hmmfilter merge"""

from typing import Annotated

from typer import Argument

from hmmfilter.cli import options as shared
from hmmfilter.cli.console import say
from hmmfilter.cli.models import destination, write_model
from hmmfilter.engine import Engine


def command(
    models: Annotated[list[str], Argument(metavar="MODEL...", help="The models to add up.")],
    output: shared.Output = None,
    quiet: shared.Quiet = False,
) -> None:
    """Add models' counts, which gives the model of all their corpora."""
    path = destination(output, "merge")
    wrote = write_model(Engine.merge(map(Engine.load, models)), path)
    if not quiet:
        say(wrote)
