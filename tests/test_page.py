"""The report page: its data, and what it does in headless Chromium.

Without `chromium` the browser's tests are skipped, unless NAMCHECK_REQUIRE_BROWSER is set.
"""

import copy
import itertools
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import cache

import pytest
from browser import SHIFT, Browser

import namcheck
from namcheck.api.outputs import Outputs
from namcheck.asm.arithmetic import EXACT
from namcheck.asm.run import Run
from namcheck.asm.verdicts import Result, Verdict
from namcheck.report.reports import Report, bare_scope
from namcheck.report.view import MAX_LOCATIONS, MAX_STEPS, run_view
from namcheck.spec import Setup

EAGER = """use backprop
override derived nextExecutableUnits(scheduled: set[Unit], direction: Propagation): set[Unit] =
  {v for u in scheduled for v in if direction == forward then dest(u) else source(u)}
override controlled inForward(u: Unit, sender: Unit): real = 0
"""
COUNTER = """controlled n: int = 0
controlled half: int = 0
monitored stride: 1..1
rule main =
  n += stride
  if n % 2 == 1 then half += 1
invariant small: half < 7
"""
REWIRED = """use topology
kind Cell of Unit
override controlled dest(u: Unit): set[Unit] = {}
override controlled source(u: Unit): set[Unit] = {}
override controlled reserve: set[Unit] = {}
controlled age: int = 0
rule main =
  age += 1
  if age == 1 then
    reserve := {}
    forall u in Unit - reserve with dest(u) != {} do dest(u) := reserve
invariant young: age < 3
network pair =
  units first, second: Cell
  reserve spare: Cell
  link first -> second
"""
MARKUP = "</script><img src=x onerror=\"document.title='run'\"><!--<script>&amp;'"


class Ones:
    """The world in which everything free is 1."""

    def free(self, function, arguments, time):
        return 1


@dataclass(frozen=True)
class NovelEvidence:
    locations: tuple


@cache
def checked(spec, network=None, depth=20):
    return namcheck.check(namcheck.loads(spec) if "\n" in spec else spec, network=network, engine="bmc", depth=depth)


def run_of(text, steps):
    run = Run(Setup(namcheck.loads(text), None, None).instance, EXACT, Ones())
    for _ in range(steps):
        assert run.move() and run.step()
    return run


def report_of(view):
    return Report("spec", bare_scope(), [Result("p", Verdict.PROVED, "replay", view=view)])


# The data ----------------------------------------------------------------------------------------------------------


def test_view_of_a_long_run_keeps_its_end():
    view = run_view(run_of(COUNTER, MAX_STEPS + 100), None, None)
    assert (view["frames"][0]["step"], view["frames"][-1]["step"]) == (100, MAX_STEPS + 100)
    assert {it["name"]: it["first"] for it in view["locations"]} == {"half": "50", "n": "100", "stride": None}


def test_view_of_a_wide_run_is_bounded_and_keeps_what_is_marked():
    text = "domain Cell = 0..699\ncontrolled x(c: Cell): int = 0\nrule main = forall c in Cell do x(c) += 1\n"
    view = run_view(run_of(text, 20), None, NovelEvidence((("x", (699,)),)))
    marked, start = view["locations"][0], view["frames"][0]["step"]
    assert start > 0 and (marked["name"], marked["first"]) == ("x(699)", str(start))
    assert view["hiddenLocations"] == view["frames"][-1]["hiddenWrites"] == 699 - MAX_LOCATIONS
    assert len(json.dumps(view)) < 1_000_000


def test_view_invents_no_value_that_the_run_did_not_read():
    run = run_of("controlled x: int = arbitrary\nmonitored y: int\nrule main = x := 5\n", 1)
    answers = copy.deepcopy((run.world.first, dict(run.world.monitored)))
    view = run_view(run, None, NovelEvidence((("y", ()),)))
    assert [(it["name"], it["first"]) for it in view["locations"]] == [("y", None), ("x", None)]
    assert (run.world.first, run.world.monitored) == answers


def test_page_code_is_loaded_only_for_a_page():
    code = "import sys, namcheck.cli; sys.exit(any('report.page' in it or 'junit' in it for it in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


@pytest.mark.parametrize("option", ["--html", "--junit"])
def test_unwritable_file_is_a_plain_error(option, tmp_path):
    command = [sys.executable, "-m", "namcheck", "check", "backprop", option, tmp_path / "missing" / "out"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2 and "cannot write" in done.stderr and "Traceback" not in done.stderr


# The page ----------------------------------------------------------------------------------------------------------


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    if not (program := shutil.which("chromium")):
        (pytest.fail if os.environ.get("NAMCHECK_REQUIRE_BROWSER") else pytest.skip)("chromium is not installed")
    browser = Browser(program, tmp_path_factory.mktemp("profile"))
    yield browser
    browser.close()


@pytest.fixture
def show(chromium, tmp_path):
    """Opens a report's page. At the end of the test, no script has failed and the page has asked for nothing."""

    def opened(report, **options):
        Outputs(html=tmp_path / "page.html").write(report)
        chromium.open(tmp_path / "page.html", **options)
        return chromium

    yield opened
    assert chromium.complaints() == []
    assert len(chromium.seen("Network.requestWillBeSent")) == 1


def step(page, **context):
    return page.each(".status b", **context)[0]


def units(page, style=""):
    return page.each(f".unit{style}", "it.dataset.unit")


def links(page, style=""):
    return page.each(f".link{style}", "it.dataset.link")


def changes(page):
    return dict(page.each(".changes [data-location]", "[it.dataset.location, it.cells[1].textContent]"))


def state(page):
    return dict(page.each(".state [data-location]", "[it.dataset.location, it.querySelector('.now').textContent]"))


def boxes(page):
    return dict(page.each(".unit", "[it.dataset.unit, it.querySelector('.halo').getBoundingClientRect().toJSON()]"))


def overlap(a, b):
    return a["left"] < b["right"] and b["left"] < a["right"] and a["top"] < b["bottom"] and b["top"] < a["bottom"]


def test_page_opens_at_the_violation(show):
    page = show(checked("faults/tied_clash"))
    assert page.each("h1") == ["faults/tied_clash on twoTaps (3 units), over the reals"]
    assert page.each(".verdicts .violated b") == ["consistentUpdates", "gradient", "sharedWeights"]
    assert "is given two values in one step" in page.each(".result pre")[0]
    assert (step(page), page.each(".badge"), page.each(".track .finding")) == ("Step 7", ["violation"], ["✗"])
    assert units(page, ".marked") == units(page, ".fires") == ["tap[0]", "tap[1]"]
    assert page.each(".changes .marked .writers span") == ["by tap[0]", "by tap[1]"]
    assert page.each(".excerpt.marked h4") == ["tied_clash.nam:6"]
    assert page.each(".excerpt .spanned", "it.dataset.line") == ["6"]
    assert page.each(".excerpt mark")[0].startswith("weight(share(u)) := ")
    assert " or " in changes(page)["weight(tap[0])"]
    assert state(page)["scheduledUnits"] == "{tap[0], tap[1]}"  # the step that fails has changed nothing


def test_keys_move_by_step_and_by_pass(show):
    page = show(checked("faults/tied_clash"))
    keys = ["ArrowRight", "ArrowLeft", "PageUp", "PageUp", "Home", "ArrowLeft", "PageDown", "PageDown", "End"]
    assert [page.press(key) or step(page).removeprefix("Step ") for key in keys] == [*"7651", "Start", "Start", *"157"]
    page.press("ArrowLeft", modifiers=SHIFT)
    assert step(page) == "Step 5" and "pass 2" in page.each(".status")[0]
    page.click(".track input")
    middle = page.each(".track input", "it.valueAsNumber")[0]
    page.press("ArrowRight")  # with the focus on the slider, a key must not count twice
    assert middle in (3, 4) and step(page) == f"Step {middle + 1}"


def test_step_shows_who_fires_what_travels_and_which_line_wrote_it(show):
    page = show(checked("faults/tied_clash"))
    page.press("Home", "ArrowRight", "ArrowRight")
    assert units(page, ".fires") == ["tap[0]", "tap[1]"] and not units(page, ".marked")
    assert links(page, ".active") == ["tap[0] -> j", "tap[1] -> j"]
    sent = state(page)["inForward(j, tap[0])"]
    assert changes(page)["inForward(j, tap[0])"] == f"undef → {sent}"
    assert page.each('.values[data-link="tap[0] -> j"] text', "it.firstChild.data") == [sent]
    assert page.each(".excerpt mark") == ["inForward(d, u) := intValueForw(d, u, dataToPropagate)"]
    page.click('.changes [data-location="doneUnits"] .place')
    assert page.each(".excerpt mark") == ["doneUnits := doneUnits | scheduledUnits"]
    page.press("End", "ArrowLeft")
    assert units(page, ".fires") == ["j"]
    assert page.each(".link.active path", "it.getAttribute('marker-end')") == ["none", "none"]  # errors go backwards


def test_clicks_choose_a_property_and_a_unit(show):
    page = show(checked("faults/tied_clash"))
    page.click(".verdicts li:nth-child(3) button")
    page.press("ArrowLeft")
    assert (page.each("h2 b"), step(page)) == (["sharedWeights"], "Step 7")
    page.click('[data-unit="tap[1]"] .name')
    assert state(page) and all("tap[1]" in name for name in state(page))
    page.press("Escape")
    assert "mode" in state(page)
    assert show(checked("faults/tied_clash"), fragment="#sharedWeights").each("h2 b") == ["sharedWeights"]


def test_large_network_shows_what_surrounds_the_violation(show):
    page = show(checked(EAGER, "mlp(16, 16, 4)", depth=3))
    drawn = boxes(page)
    assert (
        len(drawn) <= 32
        and f"{len(drawn)} of 380 units are drawn, {380 - len(drawn)} hidden" in page.each(".hidden-units")[0]
    )
    assert links(page, ".marked") == ["synapse[1,0,0] -> net[1,0]"]
    assert page.each('[data-unit="net[1,0]"] .stub') == ["+14 in"]
    assert all(drawn[start]["right"] < drawn[end]["left"] for start, end in (it.split(" -> ") for it in links(page)))
    assert not any(overlap(*pair) for pair in itertools.combinations(drawn.values(), 2))


def test_cyclic_network_is_drawn_whole_without_overlap(show):
    page = show(checked("faults/empty_phase", "full(6)", depth=2))
    assert (len(units(page)), len(links(page)), units(page, ".marked")) == (36, 60, ["synapse[0,1]"])
    assert not any(overlap(*pair) for pair in itertools.combinations(boxes(page).values(), 2))


def test_links_come_and_go_with_the_topology(show):
    page = show(checked(REWIRED, "pair"))
    assert (links(page, ":not(.absent)"), units(page, ".reserve")) == (["first -> spare"], [])
    page.press("Home", "ArrowRight")
    assert (links(page, ":not(.absent)"), units(page, ".reserve")) == (["first -> second"], ["spare"])


def test_lasso_is_marked_on_the_slider(show):
    page = show(checked("faults/endless_cycle"), fragment="#termination")
    end, start = state(page), page.each(".badge")[0].removeprefix("the state of step ").removesuffix(" again")
    page.press("Home", *["ArrowRight"] * int(start))
    assert state(page) == end and len(page.each(".track .loop")) == 1


def test_machine_without_units_has_the_state_table(show):
    page = show(checked(COUNTER))
    assert not page.each(".network") and page.each(".state .marked th") == ["half"]
    assert page.each(".excerpt mark") == ["half < 7", "half += 1"]
    assert state(page) == {"half": "7", "n": "14", "stride": "1"}
    page.press("p")
    assert (step(page), changes(page)) == ("Step 12", {"stride": "1", "half": "5 → 6", "n": "11 → 12"})
    page.press("PageUp")
    assert step(page) == "Step 2"
    page.click(".state input")
    page.press("n")  # typed into the filter, it is no command
    assert (step(page), state(page)) == ("Step 2", {"n": "2"})


def test_violation_leads_to_the_step_that_wrote_its_value(show):
    page = show(checked(COUNTER + "invariant quiet: half < 1 or n < 3\n"), fragment="#quiet")
    page.click(".cause .place")
    assert (step(page), page.each(".excerpt mark")) == ("Step 2", ["half += 1"])


def test_runs_with_other_evidence_or_none(show):
    page = show(report_of(run_view(run_of(COUNTER, 3), None, None)))
    assert step(page) == "Step 3" and not page.each(".badge, .finding, .marked")
    page = show(report_of(run_view(run_of(COUNTER, 0), None, NovelEvidence((("n", ()),)))))
    assert (step(page), page.each(".state .marked th"), page.each(".badge")) == ("Start", ["n"], ["violation"])


def test_rounding_never_hides_a_change(show):
    text = "controlled x: real = 1000.000000001\ncontrolled y: real = 1000.000000001\n"
    page = show(report_of(run_view(run_of(text + "rule main =\n  x += 0.000000001\n  y += 1\n", 1), None, None)))
    assert changes(page) == {"x": "1000.000000001 → 1000.000000002", "y": "≈1000 → ≈1001"}


def test_simulation_shows_its_table_and_explanation(show):
    table, explanation = show(namcheck.simulate(namcheck.loads(COUNTER), steps=20, watch=["n"])).each("pre")
    assert table.split()[-1] in ("13", "14") and "`half < 7` is false" in explanation


def test_colours_follow_the_system(show):
    def brightness(scheme):
        page = show(checked(COUNTER), scheme=scheme)
        colours = page.each("body", "['color', 'backgroundColor'].map(name => getComputedStyle(it)[name])")[0]
        return [int(colour.removeprefix("rgb(").partition(",")[0]) > 128 for colour in colours]

    assert (brightness("light"), brightness("dark")) == ([False, True], [True, False])


def test_text_from_files_stays_text(show, tmp_path):
    path = tmp_path / "<img src=x onerror=alert(1)>&'\".nam"
    path.write_text(
        f"static top: int = 9\ncontrolled n: int = 0\nrule main = n += 1\ninvariant p: n < top  # 𝛿 {MARKUP}\n"
    )
    report = namcheck.check(path, settings={"top": f"2 # {MARKUP}"}, engine="bmc")
    scope = report.scope | {"fixed": {"top": MARKUP}}
    page = show(replace(report, scope=scope, warnings=[MARKUP + "\udcff"]))
    assert page.evaluate("[document.images.length, document.scripts.length]") == [0, 2]
    assert page.evaluate("document.title") == f"{path} · namcheck"
    assert page.each(".excerpt h4") == [f"{path.name}:4", f"{path.name}:3"]
    assert page.each(".marked .spanned") == [f"invariant p: n < top  # 𝛿 {MARKUP}"]
    assert page.each(".scope li, .notes li") == [f"fixed: top = {MARKUP}", f"note: {MARKUP}\\udcff"]


def test_policy_stops_any_other_script(show):
    page = show(checked(COUNTER))
    page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))")
    assert page.evaluate("window.ran") is None and "Content Security Policy" in str(page.complaints())
    show(checked(COUNTER))


def test_views_in_a_notebook_work_apart(chromium, tmp_path):
    cells = [replace(checked(spec), spec=MARKUP)._repr_html_() for spec in ("faults/tied_clash", COUNTER)]
    (tmp_path / "notebook.html").write_text('<meta charset="utf-8">' + "".join(cells), encoding="utf-8")
    chromium.open(tmp_path / "notebook.html")
    assert chromium.each("body > *", "[it.localName, it.contentDocument]") == [["iframe", None]] * 2  # sandboxed
    contexts = {
        it["context"]["auxData"]["frameId"]: it["context"]["id"]
        for it in chromium.seen("Runtime.executionContextCreated")
    }
    frames = [contexts[it["frame"]["id"]] for it in chromium.call("Page.getFrameTree")["frameTree"]["childFrames"]]
    chromium.evaluate("document.querySelector('iframe').focus()")
    chromium.press("ArrowLeft")
    assert sorted(step(chromium, contextId=frame) for frame in frames) == ["Step 14", "Step 6"]
    assert chromium.complaints() == []
