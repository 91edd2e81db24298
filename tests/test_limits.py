"""What the readers refuse for its size, and that nothing in a file is ever run."""

import gzip
import json
import os
import tracemalloc
import zlib

import networkx as nx
import numpy as np
import pytest
import z3
from onnx_models import node, save

import namcheck
from namcheck.asm.source import InputError
from namcheck.batching.jobs import read_jobs
from namcheck.certificates.recipe import Recipe
from namcheck.lowering import specialise
from namcheck.network.formats import read_network
from namcheck.network.vnnlib import read_vnnlib
from namcheck.simulation.dataset import load_dataset
from namcheck.simulation.saved import read_state
from namcheck.simulation.sheets import read_sheet
from namcheck.spec import Setup
from namcheck.symbolic.smtlib import comment
from namcheck.traces.files import read_run

READERS = {
    "nam": namcheck.load,
    "csv": read_sheet,
    "json": read_run,
    "state": read_state,
    "vnnlib": read_vnnlib,
    "onnx": read_network,
    "graphml": read_network,
    "toml": read_jobs,
    "recipe": Recipe.read,
}
MACHINE = "monitored x: real\ncontrolled w: real = 0\nrule main = w := x\n"
DECLARED = "(declare-const X_0 Real)(declare-const Y_0 Real)"


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def refuse(path, message):
    with pytest.raises(InputError, match=message):
        READERS[path.name.split(".")[1]](path)


@pytest.mark.parametrize("suffix", READERS)
def test_a_huge_file_is_refused_unread(suffix, tmp_path):
    (path := tmp_path / f"huge.{suffix}").touch()
    refuse(path, None)  # which loads the reader
    os.truncate(path, 3 * 10**9)  # a hole, which takes no room
    assert peak_memory(lambda: refuse(path, "larger than the limit")) < 10**6


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", lambda: "\n" * 20_000_001, "20,000,000 lines"),
        ("a.csv", lambda: "," * 1_000_000, "1,000,000 columns"),
        ("a.json", lambda: "[" * 10**5, "100 levels"),
        ("a.json", lambda: "[[]," * 101 + "1" + "]" * 101, "100 levels"),
        ("a.json", lambda: '{"x": "1/%s"}' % ("7" * 100_001), "100,000 digits"),
        ("a.recipe", lambda: "[" * 10**5, "100 levels"),
        ("a.state", lambda: b"namcheck state 1\n" + zlib.compress(b"[" * 10**5), "100 levels"),
        ("a.toml", lambda: "a = " + "[" * 10**5, "100 levels"),
        ("a.toml", lambda: "a." * 10**5 + "a = 1", "100 parts"),
        ("a.nam", lambda: "invariant p: " + "(" * 10**5, "40 levels"),
        ("a.nam", lambda: "invariant p: all(true for a in S" + " if true" * 40 + ")", "40 levels"),
        ("a.nam", lambda: "rule main = forall " + "a in S, " * 40 + "a in S do skip", "40 levels"),
        ("a.nam", lambda: "invariant p: let " + "a = 1, " * 1000 + "a = 1 in true", "1,000 names"),
        ("a.vnnlib", lambda: DECLARED + "(assert (distinct" + " X_0" * 101 + "))", "100 numbers"),
        ("a.vnnlib.gz", lambda: gzip.compress(bytes(10**6)) * 51, "50,000,000 bytes"),
    ],
)
def test_refusals_name_the_limit(name, content, message, tmp_path):
    (path := tmp_path / name).write_bytes(it if isinstance(it := content(), bytes) else it.encode())
    refuse(path, message)


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        ("simulation.saved.MAX_BYTES", "a.state", b"namcheck state 1\n" + zlib.compress(bytes(101))),
        ("network.protobuf.MAX_FIELDS", "a.onnx", b"\n\0" * 101),
        ("asm.instance.MAX_ELEMENTS", "a.graphml", b"<edge />" * 101),
        ("batching.jobs.MAX_SETTINGS", "a.toml", b"settings = {a = 1, b = 2}\n" + b"[[job]]\nspec = 'a'\n" * 51),
    ],
    ids=["state", "onnx", "graphml", "jobs"],
)
def test_limits_that_take_long_to_reach(limit, name, content, tmp_path, monkeypatch):
    monkeypatch.setattr(f"namcheck.{limit}", 100)
    (tmp_path / name).write_bytes(content)
    refuse(tmp_path / name, "limit of 100 ")


def test_links_count_over_all_lines(monkeypatch):
    text = "use topology\nkind K of Unit\nrule main = skip\nnetwork n() =\n  units a[10]: K\n  link a[i] -> a[j]\n"
    monkeypatch.setattr("namcheck.asm.instance.MAX_LINKS", 100)
    assert Setup(namcheck.loads(text)).instance.unit_count == 10
    with pytest.raises(InputError, match="limit of 100 links"):
        Setup(namcheck.loads(text + "  link a[0] -> a[1]\n"))


def test_a_graph_may_capitalise_its_attributes():
    graph = nx.DiGraph([("a", "b", {"Weight": 2})])
    graph.nodes["b"]["BIAS"] = 3
    assert sorted(read_network(graph).values["weight"].values()) == [2, 3]
    graph.edges["a", "b"]["weight"] = 4
    with pytest.raises(InputError, match="letter case"):
        read_network(graph)


def test_a_guard_spares_a_division_in_a_network():
    text = "use topology\nkind K of Unit\nrule main = skip\nnetwork n() =\n  units a[i < 4, j < 4]: K if %s\n"
    assert Setup(namcheck.loads(text % "j > 0 and i // j == 1")).instance.unit_count == 4
    assert Setup(namcheck.loads(text % "not (i == j or abs(i - j) % 2 != 0)")).instance.unit_count == 4
    with pytest.raises(InputError, match="divides by zero"):
        Setup(namcheck.loads(text % "i // j == 1"))


def test_an_untidy_table_takes_little_more_memory_than_its_numbers(tmp_path, monkeypatch):
    monkeypatch.setattr("namcheck.simulation.tables._BLOCK", 1000)
    monkeypatch.setattr("namcheck.simulation.sheets.CHUNK", 1000)
    head = "Title\n\n" + ";".join(f"c{n}" for n in range(101))
    (path := tmp_path / "a.csv").write_text(
        head + ("\n" + "0;2,5;" * 50 + "cat;") * 999 + "\n;;\n" + "1/4;" * 100 + "dog"
    )
    found = []
    assert peak_memory(lambda: found.append(load_dataset(path, 100, 2))) < 2 * 8 * 100 * 1000
    assert np.array_equal(found[0].features, [[0, 2.5] * 50] * 999 + [[0.25] * 100])


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (lambda path: load_dataset(path, 1, 1).targets.tolist(), [[0.5]]),
        (lambda path: read_run(path).rows, [(2, {"x": 1, "w": 0.5})]),
    ],
)
def test_a_pipe_is_read_once(read, expected):
    out, into = os.pipe()
    with open(out), open(into, "w") as pipe:
        pipe.write("x;w\n1;0,5\n")
        pipe.close()
        assert read(f"/dev/fd/{out}") == expected


@pytest.mark.parametrize(
    ("cell", "message"),
    [
        ("(0.25)", "negative number"),
        ("1/3/2026", "date"),
        ("2026-03-01", "date"),
        ("1e99999*1e99999", "100,000 digits"),
    ],
)
def test_a_cell_is_not_misread_as_a_formula(cell, message, tmp_path):
    (tmp_path / "log.csv").write_text(f"x,w\n{cell},0.25\n")
    with pytest.raises(InputError, match=message):
        namcheck.replay(tmp_path / "log.csv", namcheck.loads(MACHINE))


@pytest.fixture
def generated(monkeypatch):
    """The Python that is written for specs."""
    sources = []

    def recording(source, *rest):
        sources.append(source)
        return compile(source, *rest)

    monkeypatch.setattr(specialise, "compile", recording, raising=False)
    return sources


def test_no_name_reaches_generated_python(generated, tmp_path):
    text = """enum Marked = marked1 | marked2
record MarkedPair = {markedField: Marked}
static markedRate: real = 0.5
controlled __import__(markedIndex: Marked): MarkedPair = MarkedPair(markedField = marked1)
rule markedRule(markedArgument: Marked) =
  assert markedClaim: 0 < markedRate
  __import__(markedArgument) := MarkedPair(markedField = marked2)
rule main = choose markedBinder in Marked do markedRule(markedBinder)
"""
    name = "marked'\"\n)|"
    assert namcheck.simulate(namcheck.loads(text, name), steps=2, engine="python", settings={"markedRate": 1}).ok
    nx.write_graphml(nx.DiGraph([(name, name * 2)]), tmp_path / f"{name}.graphml")
    save(tmp_path / f"{name}.onnx", [node("Relu", "x", name=name)], [1])
    for suffix in ("graphml", "onnx"):
        assert namcheck.simulate("backprop", network=tmp_path / f"{name}.{suffix}", steps=2, engine="python").ok
    assert generated and not any(word in source.lower() for source in generated for word in ("marked", "import"))


def test_python_in_a_file_is_not_run(tmp_path):
    code = f"__import__('os').mkdir({str(tmp_path / 'ran')!r})"
    spec, state = namcheck.loads(MACHINE + "static rate: real = 1\n"), tmp_path / "a.state"
    namcheck.simulate(spec, steps=1, engine="python", settings={"rate": 12345}, save=state)
    signature, _, packed = state.read_bytes().partition(b"\n")
    content = zlib.decompress(packed).replace(b'"12345"', json.dumps(code).encode())
    state.write_bytes(signature + b"\n" + zlib.compress(content))
    graph = nx.DiGraph([("a", "b", {"weight": code})])
    for attempt in (
        lambda: namcheck.simulate(spec, resume=state),
        lambda: namcheck.simulate(spec, settings={"rate": code}),
        lambda: namcheck.simulate("backprop", network=code),
        lambda: namcheck.simulate("backprop", network=graph),
        lambda: namcheck.replay({"states": [{"x": {"tag": "Real", "value": code}}]}, spec),
        lambda: namcheck.replay({"#meta": {"namcheck": {"settings": {"rate": code}}}, "states": [{}]}, spec),
        lambda: namcheck.replay([{"x": 1, code: 1}], spec),
    ):
        with pytest.raises(InputError):
            attempt()
    assert not (tmp_path / "ran").exists()


def test_names_stay_names_in_smt_lib(tmp_path):
    name = "a|\r(assert false)\n\\|"
    network = save(tmp_path / f"{name}.onnx", [node("Relu", "x", name=name)], [1])
    (vnnlib := tmp_path / f"{name}.vnnlib").write_text(DECLARED + "(assert (<= 0 X_0 1))(assert (> Y_0 0.5))")
    namcheck.check("forward", network=network, vnnlib=vnnlib, engine="bmc", smt=tmp_path / "run.smt2")
    solver = z3.Solver(ctx=z3.Context())
    solver.from_file(str(tmp_path / "run.smt2"))
    assert solver.check() == z3.sat
    assert comment(name).splitlines() == ["; a| (assert false) \\|"]
