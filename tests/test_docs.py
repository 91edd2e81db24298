"""The examples in the docs are run as a reader would run them.

A `nam`, `csv`, `json`, `toml` or `python` block that opens with a comment of a file's name is saved under it. In a
`console` block, a command is `namcheck`, `python` or `pytest`. Its status is 0 unless `echo $?` shows another, and the
verdicts and notes that are shown must be printed. Methods and values may differ with the solver's version. Slow
commands go in `sh` blocks, which are not run.
"""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import namcheck

ROOT = Path(__file__).resolve().parent.parent
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted(ROOT.glob("docs/**/*.md")),
    *sorted(ROOT.glob("[ep]*/*.md")),
]
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
CLAIM = re.compile(r"^(?:\S .+?   (?:proved|bounded|violated|unknown)|note: .*)", re.MULTILINE)


def text_of(page):
    return page.read_text(encoding="utf-8")


def blocks(page, *languages):
    return [body for language, body in BLOCK.findall(text_of(page)) if language in languages]


def pages_with(language=None):
    pages = [page for page in PAGES if language is None or blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.relative_to(ROOT).as_posix())


def run(folder, *arguments):
    command = [sys.executable, "-X", "utf8", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", timeout=100)


def claims(output):
    return {" ".join(claim.split()) for claim in CLAIM.findall(output)}


@pytest.fixture
def folder(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for body in blocks(page, "nam", "csv", "json", "python", "toml"):
        if name := re.match(r"# (\w+\.[\w.]+)\n", body):
            (tmp_path / name[1]).write_text(body, encoding="utf-8")
    return tmp_path


@pages_with("nam")
def test_specs_load(page, folder):
    for body in blocks(page, "nam"):
        namcheck.loads(body, str(folder / "block.nam"))


@pages_with("python")
def test_python_runs(page, folder):
    for body in blocks(page, "python"):
        done = run(folder, "-c", body)
        assert done.returncode == 0, done.stderr


@pages_with("console")
def test_commands_end_as_shown(page, folder):
    transcript = "".join(blocks(page, "console"))
    pattern = r"^\$ ((?:namcheck|python|pytest) .*)\n((?:(?!\$ ).*\n)*)(?:\$ echo \$\?\n(\d+)\n)?"
    commands = re.findall(pattern, transcript, re.MULTILINE)
    assert len(commands) == len(re.findall(r"^\$ (?!echo)", transcript, re.MULTILINE))
    for command, shown, status in commands:
        program, *arguments = shlex.split(command)
        done = run(folder, *([] if program == "python" else ["-m", program]), *arguments)
        assert done.returncode == int(status or 0), f"{command}\n{done.stdout}{done.stderr}"
        assert claims(shown) <= claims(done.stdout), f"{command}\n{done.stdout}"


@pages_with()
def test_links_resolve(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", text_of(page))):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(target)), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings], path


def test_readme_lists_every_page():
    assert all(f"(docs/{page.name})" in text_of(ROOT / "README.md") for page in ROOT.glob("docs/*.md"))


def test_ci_runs_the_readmes_test_command():
    (command,) = (body.strip() for body in blocks(ROOT / "README.md", "sh") if "pytest" in body)
    assert command in text_of(ROOT / ".ci/run")
