"""The shipped models, their faults, and models that users build on them."""

import json
from pathlib import Path

import itf_py
import pytest

import namcheck

EXAMPLES = Path(__file__).parent.parent / "examples"
KERNEL_PROPERTIES = {
    *("consistentUpdates", "wellDefined", "noLostUpdates"),
    *("termination", "outputsWritten", "freshInputs", "sharedWeights"),
}
BACKPROP_PROPERTIES = KERNEL_PROPERTIES | {"gradient"}
PROPERTIES = {
    "backprop": BACKPROP_PROPERTIES,
    "growing": BACKPROP_PROPERTIES | {"growsWhenWrong"},
    "boltzmann": KERNEL_PROPERTIES | {"clampsHold", "boltzmannDistribution", "countsAverage", "followsContrast"},
    "hopfield": KERNEL_PROPERTIES | {"clampsHold", "energyNeverRises", "storingLowersEnergy"},
}
FAULTS = {
    "fan_out": ("wellDefined", 7),
    "empty_phase": ("wellDefined", 1),
    "both_twins_write": ("noLostUpdates", 20),
    "tied_clash": ("consistentUpdates", 6),
    "untied_copies": ("sharedWeights", 10),
    "eager_scheduler": ("freshInputs", 6),
    "endless_cycle": ("termination", 8),
    "silent_cycle": ("outputsWritten", 3),
    "ignored_error": ("gradient", 10),
    "wrong_derivative": ("gradient", 8),
    "early_update": ("gradient", 10),
    "repeated_penalty": ("gradient", 8),
    "stale_velocity": ("gradient", 8),
    "uncorrected_moments": ("gradient", 8),
    "tied_pool": ("gradient", 10),
    "forgotten_states": ("gradient", 16),
    "stray_error": ("gradient", 22),
    "thawed_neuron": ("frozenStayFrozen", 14),
    "sigmoid_sign": ("boltzmannDistribution", 6),
    "sigmoid_scale": ("boltzmannDistribution", 6),
    "simultaneous_gibbs": ("boltzmannDistribution", 6),
    "overwritten_counts": ("countsAverage", 11),
    "synchronous_hopfield": ("energyNeverRises", 6),
    "tied_winners": ("oneWinner", 5),
    "runaway_value": ("valuesAreBounded", 20),
    "lateral_link": ("boltzmannDistribution", 6),
    "drifting_category": ("weightsNeverGrow", 12),
}


def proved(report):
    return {result.property for result in report.results if result.verdict == "proved"}


@pytest.mark.parametrize(
    ("spec", "network"),
    [
        ("backprop", None),
        ("backprop", "mlp(5, 4, 3, 2)"),
        ("backprop", "skipConnection"),
        ("backprop", "tiedLayers"),
        ("boltzmann", None),
        ("boltzmann", "full(1)"),
        ("boltzmann", "full(2, hidden = 1, bias = true)"),
        ("growing", None),
        ("hopfield", None),
    ],
)
def test_a_sound_model_is_proved(spec, network):
    report = namcheck.check(spec, network=network)
    assert proved(report) == PROPERTIES[spec]
    assert report.exit_status == 0


def test_every_shipped_fault_is_listed():
    assert {path.stem for path in (EXAMPLES.parent / "specs" / "faults").glob("*.nam")} == FAULTS.keys()


def assert_replays_unless_edited(result, tmp_path):
    (path := tmp_path / "run.itf.json").write_text(json.dumps(result.trace))
    trace = itf_py.trace_from_json(json.loads(path.read_text()))
    assert len(trace.states) == result.steps + (trace.loop is None)
    assert all(state.values.keys() == {*trace.vars, *trace.params} for state in trace.states)
    again = namcheck.replay(path)
    assert (again.exit_status, again["fitsSpec"].verdict) == (1, "bounded")
    assert (again[result.property].steps, again[result.property].when) == (result.steps, result.when)
    assert namcheck.replay(path, inputs_only=True)[result.property].verdict == "violated"

    edited = json.loads(path.read_text())
    step = len(edited["states"]) - 1
    state = edited["states"][step]
    state["mode"] = {"inputMode": "computeMode", "computeMode": "inputMode"}[state["mode"]]
    departure = namcheck.replay(edited).departure
    assert (departure.step, departure.location, departure.observed) == (step, "mode", state["mode"])


@pytest.mark.parametrize(
    ("fault", "engine"),
    [
        *((fault, "bmc" if fault == "both_twins_write" else "auto") for fault in FAULTS),
        pytest.param("both_twins_write", "auto", marks=pytest.mark.slow),
    ],
)
def test_a_fault_violates_its_property_and_replays(fault, engine, tmp_path):
    property, steps = FAULTS[fault]
    report = namcheck.check(f"faults/{fault}", engine=engine, depth=steps if engine == "bmc" else None)
    assert (report[property].verdict, report[property].steps, report[property].shortest) == ("violated", steps, True)
    assert report.exit_status == 1
    assert engine == "bmc" or all(result.verdict in ("proved", "violated") for result in report.results)
    for result in report.results:
        if result.verdict == "violated":
            assert_replays_unless_edited(result, tmp_path)


@pytest.mark.parametrize(
    ("model", "change", "property"),
    [
        (
            "backprop",
            "override rule propagateForward(u: Unit, dataToPropagate: real) =\n"
            "  forall d in dest(u) do inForward(d, u) := dataToPropagate",
            "outputsWritten",
        ),
        ("backprop", "override derived legal(request: Input): bool = true", "wellDefined"),
        (
            "backprop",
            "override rule endPass =\n"
            "  if inputCopy.updateWeights then forall u in owners do updateWeight(u)\n"
            "  forwardDone := true",
            "freshInputs",
        ),
        (
            "backprop",
            "override rule updateLocalStateBackward(u: Synapse, backwardResult: real) =\n"
            "  accumulate weight(owner(u)) by eta * backwardResult * soleInput(u)\n"
            "override rule updateWeight(u: Synapse) = skip\n"
            "default network tiedLayers(1, 2)",
            "sharedWeights",
        ),
        (
            "boltzmann",
            "override derived nextExecutableUnits(scheduled: set[Unit], direction: Propagation): set[Unit] =\n"
            "  let fired = scheduled & neurons in\n"
            "  if direction == backward then (if fired != {} then owners else {})\n"
            "  elif inputCopy.task == sampling then gibbsBlock(freeNeurons - doneUnits - scheduled) | {}\n"
            "  else {s for n in fired for s in dest(n)}",
            "freshInputs",
        ),
        (
            "boltzmann",
            "override derived gibbsBlock(waiting: set[Unit]): set[Unit] =\n"
            "  if size(waiting) > 1 then {min(waiting)} else {}",
            "outputsWritten",
        ),
    ],
)
def test_replacing_a_rule_cannot_switch_a_property_off(model, change, property):
    report = namcheck.check(namcheck.loads(f"use {model}\n{change}\n"), engine="bmc", depth=26, properties=[property])
    assert report[property].verdict == "violated"


def test_clipped_weights_through_two_training_steps():
    sound, twin = (
        namcheck.check(EXAMPLES / name, engine="bmc", depth=32) for name in ("clipped.nam", "clipped_change.nam")
    )
    assert (sound["weightsStayBounded"].verdict, sound["weightsStayBounded"].depth) == ("bounded", 32)
    assert (twin["weightsStayBounded"].verdict, twin["weightsStayBounded"].steps) == ("violated", 16)


def test_clipped_weights_for_ever():
    assert proved(namcheck.check(EXAMPLES / "clipped.nam")) == BACKPROP_PROPERTIES | {"weightsStayBounded"}


@pytest.mark.parametrize(("bound", "verdict"), [("0.53", "bounded"), ("0.505", "violated")])
def test_a_bound_that_rests_on_the_size_of_the_gradient(bound, verdict):
    spec = namcheck.loads(f"""use backprop
assume 0 < eta <= 0.1
assume all(abs(x) <= 1 for x in pattern) and all(0 <= t <= 1 for t in target)
initially all(abs(weight(u)) <= 0.5 for u in Synapse)
invariant small: all(abs(weight(u)) <= {bound} for u in Synapse)
""")
    assert namcheck.check(spec, engine="bmc", depth=16)["small"].verdict == verdict


READS_DATA = """use backprop
override derived nextExecutableUnits(scheduled: set[Unit], direction: Propagation): set[Unit] =
  let ready = {u for u in Unit - doneUnits - scheduled if pred(u, direction) <= doneUnits | scheduled} in
  let urgent = {u for u in ready if u in Synapse implies weight(u) > 0} in
  %s
"""


@pytest.mark.parametrize("network", ["mlp(2, 1)", pytest.param("mlp(1, 2, 1)", marks=pytest.mark.slow)])
def test_a_scheduler_that_reads_data(network):
    sound = namcheck.loads(READS_DATA % "if urgent != {} then urgent else ready")
    assert proved(namcheck.check(sound, network=network, properties=[*KERNEL_PROPERTIES])) == KERNEL_PROPERTIES
    twin = namcheck.check(namcheck.loads(READS_DATA % "urgent"), network="mlp(1, 2, 1)", engine="bmc", depth=8)
    assert twin["outputsWritten"].verdict == "violated"


def test_a_scheduler_that_chooses():
    spec = namcheck.loads("""use backprop
override rule NKStep =
  choose u in scheduledUnits do
    computeUnit(u)
    doneUnits := doneUnits | {u}
    scheduledUnits := nextExecutableUnits({u}, inputType)
""")
    assert proved(namcheck.check(spec, network="mlp(2, 1)")) == BACKPROP_PROPERTIES


def test_the_network_really_grows():
    spec = namcheck.loads("use growing\nreachable grown: reserve == {}\n")
    report = namcheck.check(spec, network="seedling(1, 1)")
    assert (report["grown"].verdict, report["grown"].steps) == ("proved", 10)
    assert report.scope["reserve"] == 5


def test_growth_that_forgets_a_link_is_caught():
    spec = namcheck.loads("use growing\noverride rule grow = reserve := reserve - recruits\n")
    assert namcheck.check(spec, network="seedling(1, 1)", engine="bmc", depth=30)["wellDefined"].verdict == "violated"


def test_a_different_tree_for_each_input():
    assert proved(namcheck.check(EXAMPLES / "trees.nam")) == KERNEL_PROPERTIES - {"sharedWeights"}
    with_cycles = (EXAMPLES / "trees.nam").read_text().replace("parent(u) > u", "parent(u) != u")
    assert namcheck.check(namcheck.loads(with_cycles), engine="bmc", depth=6)["outputsWritten"].verdict == "violated"


@pytest.mark.parametrize(
    ("admission", "verdict"), [("acyclic(source(u) for u in Unit)", "proved"), ("true", "violated")]
)
def test_monitored_links_are_assumed_to_be_admitted(admission, verdict):
    spec = namcheck.loads(f"""use topology
kind Node of Unit
override monitored source(u: Unit): set[Unit]
override derived dest(u: Unit): set[Unit] = {{d for d in Unit if u in source(d)}}
admit forest: {admission}
controlled roots: set[Unit] = Unit
rule main = roots := {{u for u in Unit if source(u) == {{}}}}
invariant someRoot: roots != {{}}
network nodes(n = 3) =
  units node[n]: Node
""")
    assert namcheck.check(spec)["someRoot"].verdict == verdict
