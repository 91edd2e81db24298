"""Certificates: what is written is accepted by a second solver, and nothing else is."""

import json
import shutil
from pathlib import Path

import pytest

import namcheck

ROOT = Path(__file__).parent.parent
SPEC = """monitored go: bool
controlled x: int = 1
controlled y: int = 0
rule main =
  if go then
    x := x + y
    y := y + 1
invariant positive: x >= 1
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "grow.nam").write_text(SPEC)
    assert namcheck.check(tmp_path / "grow.nam", certificate=tmp_path / "proof").ok
    return tmp_path / "proof"


def refusal(folder):
    report = namcheck.recheck(folder)
    assert report.exit_status == 3
    return report.results[0].reason


def test_the_shipped_proofs_hold():
    report = namcheck.recheck(ROOT / "proofs")
    assert report.ok, report
    assert len(report.results) == 7 + 10 + 8


@pytest.mark.parametrize(
    "case", ["countdown", "leaky_cells", "sigmoid", "hopfield_free_weights", "rounding", "late_clash", "choose"]
)
def test_every_proof_of_a_check_is_rechecked(case, tmp_path):
    report = namcheck.check(ROOT / "tests" / "conformance" / f"{case}.nam", certificate=tmp_path)
    rechecked = namcheck.recheck(tmp_path)
    assert rechecked.ok, rechecked
    due = {result.property for result in report.results if result.verdict == "proved" and result.steps is None}
    assert {result.property.rpartition(" ")[2] for result in rechecked.results} == due


def test_a_nonlinear_proof_is_rechecked(tmp_path):
    assert namcheck.check(ROOT / "namcheck" / "starter.nam", certificate=tmp_path).ok
    assert namcheck.recheck(tmp_path, timeout=60).ok


def test_the_account_and_the_obligations_have_content(folder):
    account = (folder / "README.md").read_text()
    assert all(words in account for words in ("positive: `x >= 1`", "`y` is at least 0", "Trusted", "lowering"))
    obligation = (folder / "positive.1.smt2").read_text()
    assert "(+ " in obligation and "x as a pass starts" in obligation


@pytest.mark.parametrize(
    ("tamper", "words"),
    [
        (lambda file: file.write_text(file.read_text().replace("(check-sat)", "(assert false)(check-sat)")), "differs"),
        (lambda file: file.write_text(""), "is empty"),
        (Path.unlink, "is missing"),
        (lambda file: shutil.copy(file, file.with_name("more.smt2")), "not an obligation"),
        (lambda file: file.with_name("certificate.json").unlink(), "certificate.json: No such file"),
        (lambda file: file.with_name("certificate.json").write_text("[]"), "recipe"),
    ],
    ids=["edited", "emptied", "removed", "added", "no recipe", "broken recipe"],
)
def test_tampering_is_refused(folder, tamper, words):
    assert namcheck.recheck(folder).ok
    tamper(folder / "positive.1.smt2")
    assert words in refusal(folder)


def test_a_changed_spec_is_refused_but_a_comment_is_no_change(folder):
    (folder.parent / "grow.nam").write_text(SPEC + "# a remark\n")
    assert namcheck.recheck(folder).ok
    (folder.parent / "grow.nam").write_text(SPEC.replace("x + y", "x - y"))
    assert "has changed" in refusal(folder)


def test_a_recipe_cannot_vouch_for_a_false_claim(folder, tmp_path):
    false = tmp_path / "false.nam"
    false.write_text(SPEC.replace("x + y", "x - y"))
    namcheck.check(false, certificate=tmp_path / "other")
    recipe = json.loads((folder / "certificate.json").read_text())
    honest = json.loads((tmp_path / "other" / "certificate.json").read_text())
    (folder / "certificate.json").write_text(json.dumps(honest | {"stages": recipe["stages"]}))
    assert "could not be proved" in refusal(folder)


def test_a_certificate_moves_with_its_spec(folder, tmp_path_factory):
    moved = shutil.move(folder.parent, tmp_path_factory.mktemp("elsewhere"))
    assert namcheck.recheck(moved).ok


def test_other_files_are_never_replaced(tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(namcheck.InputError, match="would replace"):
        namcheck.check("backprop", certificate=tmp_path)
    assert (tmp_path / "README.md").read_text() == "mine"


@pytest.mark.parametrize(("text", "reason"), [("[]", "not a JSON object"), ("{}", "'format' is missing")])
def test_a_malformed_recipe_is_refused_in_plain_words(tmp_path, text, reason):
    (tmp_path / "certificate.json").write_text(text)
    (result,) = namcheck.recheck(tmp_path).results
    assert reason in result.reason
