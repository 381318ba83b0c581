"""man/hmmfilter.1 against the program."""

import re
import shutil
import subprocess

import pytest
import typer
from conftest import ROOT

from hmmfilter.cli.main import COMMANDS, build_app

PAGE = ROOT / "man" / "hmmfilter.1"
PARTS = dict(re.findall(r"^\.S[hs] ([^\n]+)\n(.*?)(?=^\.S[hs] |\Z)", PAGE.read_text(encoding="utf-8"), re.M | re.S))
PROGRAM = typer.main.get_command(build_app())


def listed(part):
    """The spellings of each option that a part's synopsis or list has; a mention in a sentence does not count."""
    text = PARTS[part]
    found = re.findall(r"^\.(?:It|Op) Fl (\S+)(?: , (\S+))?", text, re.M)
    found += re.findall(r"^\.Fl (\S+)()", text.partition("\n.Pp\n")[0], re.M)
    options = [{f"-{name}" for name in names if name} for names in found]
    for group in re.findall(r"^\.Op Ar (\w+ options)$", text, re.M):
        options += listed(group.capitalize())
    return options


@pytest.mark.parametrize("name", COMMANDS)
def test_a_commands_part_has_exactly_its_options(name):
    documented = set().union(*listed(name))
    documented = documented.union(*(names for names in listed("COMMON OPTIONS") if names & documented))
    parameters = PROGRAM.commands[name].params
    assert documented == {spelling for each in parameters for spelling in each.opts if spelling.startswith("-")}


def test_the_programs_own_options_are_listed():
    options = {spelling for each in PROGRAM.params for spelling in each.opts}
    assert set().union(*listed("DESCRIPTION")) == options | {"-h", "--help"}


@pytest.mark.skipif(not shutil.which("mandoc"), reason="needs mandoc")
def test_mandoc_finds_no_fault():
    pages = [PAGE, PAGE.with_name("hmmfilter-model.5")]
    report = subprocess.run(["mandoc", "-Tlint", *pages], capture_output=True, text=True)
    assert report.stdout + report.stderr == ""
