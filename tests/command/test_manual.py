"""Runs every `$ scripts/run` and `$ noughts` example that the manual shows, and compares output and exit code."""

import re
import shlex

import pytest
from program import ROOT, run

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]
EXAMPLE = re.compile(r"^\$ (?:scripts/run|noughts) (.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
EXAMPLES = [example for page in PAGES for example in EXAMPLE.findall(page.read_text())]


def test_there_are_examples():
    assert len(EXAMPLE.findall(PAGES[0].read_text())) >= 3


@pytest.mark.parametrize("typed, shown", EXAMPLES, ids=[typed for typed, _ in EXAMPLES])
def test_an_example_prints_what_is_shown(typed, shown):
    stated = re.search(r"# exits (\d)$", typed)
    done = run(*shlex.split(typed, comments=True), cwd=ROOT, code=int(stated[1]) if stated else 0)
    # A line of three dots stands for any lines.
    pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"^\.\.\.\n", shown.rstrip() + "\n", flags=re.MULTILINE)))
    assert re.fullmatch(pattern, done.stdout.rstrip() + "\n"), done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
