"""Each reader, on damaged copies of the project's own files. It may refuse one, but only with an `InputError`.

The long form also runs what it reads, and reports hangs:  python tests/test_fuzz.py SECONDS [READER ...]
"""

import json
import re
import signal
import sys
import tempfile
import time
import traceback
import zlib
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

import namcheck
from namcheck.api.common import room
from namcheck.asm.source import InputError
from namcheck.batching.jobs import read_jobs
from namcheck.certificates.recipe import Recipe
from namcheck.network.formats import read_network
from namcheck.network.vnnlib import read_vnnlib
from namcheck.simulation.dataset import load_dataset
from namcheck.spec import Setup

ROOT = Path(__file__).parent.parent
ODD = [
    *b"0 -1 1 2 1e999 1e-999 0.5 1/0 nan true null undef int real Unit + - * / ** // % < <= == != .. | & := +=".split(),
    *b"[] {} () [[ \" ' , ; # \\ \0 \xff \xc2\xb2 \xd9\xa3".split(),
    *(b"", b"\n", b"\r", b"\n  ", b"\xe2\x80\xa8", b"9" * 30, b'""', b'"\\ud800"', b"[1, 2]", b'{"a": 1}'),
]
SORTS = [re.compile(it) for it in (rb"-?\d.*", rb'".*"|-?\d.*|\[.*\]|{.*}|null', rb"[A-Za-z]\w*", rb"[-+*/%<>=!|&:]+")]
TOKEN = re.compile(rb'-?\d[\d.]*|\w+|"\w*"|[:=<>!+-]=|->|\.\.|\s+|.', re.DOTALL)
MACHINE = """enum Mode = fast | slow
record Pair = {mode: Mode, level: real}
domain D = 0..1
static rate: real = 0.5
monitored x: real
monitored mode: Mode
controlled v(d: D): real = 0
controlled seen: set[D] = {}
controlled last: Pair = Pair(mode = fast, level = 0)
rule main =
  last := Pair(mode = mode, level = x)
  choose d in D do
    v(d) += rate * x
    seen := seen | {d}
"""
TRACE = """{"#meta": {"namcheck": {"format": 1, "settings": {"rate": "1/2"}, "free": ["x", "mode"]}}, "states": [
{"#meta": {"index": 0}, "x": {"tag": "Real", "value": "sqrt(2)"}, "mode": "fast", "seen": {"#set": []}},
{"#meta": {"index": 1, "ends": "move"}, "x": 1, "mode": "slow", "last": {"#tup": ["fast", "root(-2 + 1*x^2, 1, 2)"]},
 "v": {"#map": [[{"#bigint": "0"}, "~0.70710678118654752"], [1, 0]]}, "seen": {"#set": [{"#bigint": "0"}]}}]}"""
LOG = """{"#meta": {"namcheck": {"settings": {"rate": "1"}}}, "#start": {"v": [0, 0]}}
{"step": 1, "x": 0.5, "mode": "fast", "v": [0.5, 0], "last": {"mode": "fast", "level": 0.5}}
{"step": 2, "x": 1, "mode": "slow", "v(1)": 1, "seen": [0, 1]}"""
SHEET = 'step,x,mode,v(0),seen\n1,1/2,fast,0.25,[0]\n2,1,slow,,"[0, 1]"\n'
NEWER = "(vnnlib-version <2.0>)(declare-network n (declare-input X Real [2]) (declare-output Y Real [1]))"
NEWER += "(assert (<= (- 1) X[0] X[1] (/ 1 2)))(assert (=> (distinct X[0] 0) (> (* 2 Y[0]) (+ X[1] 1))))"
JOBS = """timeout = 60
[[job]]
name = "a"
spec = ["backprop", "xor.onnx"]
properties = ["gradient"]
clip = [0, 1.5]
settings = { eta = [0.1, "1/3"], sizes = [[2, 3]] }"""
GRAPH = """<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="w" for="edge" attr.name="weight" attr.type="double"><default>1</default></key>
<key id="b" for="node" attr.name="bias" attr.type="double"/>
<key id="p" for="node" attr.name="position" attr.type="int"/>
<graph edgedefault="directed"><node id="a"/><node id="b"><data key="b">2</data><data key="p">0</data></node>
<edge source="a" target="b"><data key="w">0.5</data></edge></graph></graphml>"""


def mutated(content, draw):
    """Mostly a token gives way to one of its sort, so that the damage gets past the parser."""
    tokens, is_rough = TOKEN.findall(content), draw.random() < 0.3
    for _ in range(draw.choice([1, 1, 1, 2, 4])):
        sort = draw.choice(SORTS)
        if is_rough or not (places := [at for at, token in enumerate(tokens) if sort.fullmatch(token)]):
            at, other = draw.randrange(len(tokens)), draw.randrange(len(tokens))
            run = b"".join(tokens[other : other + draw.randrange(12)])
            tokens[at] = draw.choice([draw.choice(ODD), run, tokens[at] + run])
        else:
            others = draw.choice([[tokens[at] for at in places], list(filter(sort.fullmatch, ODD))])
            tokens[draw.choice(places)] = draw.choice(others)
    return b"".join(tokens[: draw.randrange(len(tokens)) if draw.random() < 0.03 else None])


def files(*patterns):
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


@cache
def spec(name):
    return namcheck.loads(MACHINE) if name == "machine" else namcheck.load(name)


def read_spec(path, thorough):
    Setup(loaded := namcheck.load(path))
    if thorough:
        namcheck.simulate(loaded, steps=3, engine="python").text()


def read_property(path, thorough):
    read_vnnlib(path)
    if thorough:
        namcheck.check(ROOT / "examples/xor.onnx", vnnlib=path, timeout=2).text()


def read_model(path, thorough):
    Setup(spec("backprop"), path) if thorough else read_network(path)


def replay(path, _):
    namcheck.replay(path, spec("machine")).text()


def saved_traces():
    names = ("faults/tied_clash", "faults/silent_cycle", "faults/simultaneous_gibbs")
    results = [result for name in names for result in namcheck.check(name).results]
    return [json.dumps(result.trace).encode() for result in results if result.trace]


def states():
    """Unpacked, or a checksum would catch all damage."""
    with tempfile.TemporaryDirectory() as folder:
        for exact in (False, True):
            namcheck.simulate(spec("machine"), steps=3, exact=exact, engine="python", save=(path := Path(folder, "s")))
            yield zlib.decompress(path.read_bytes().partition(b"\n")[2])


def resume(path, _):
    path.write_bytes(b"namcheck state 1\n" + zlib.compress(path.read_bytes()))
    namcheck.simulate(spec("machine"), steps=1, engine="python", resume=path).text()


def texts(*samples):
    return lambda: [sample.encode() for sample in samples]


# For each name of a file: its samples, and what reads it.
READERS = {
    "spec.nam": (
        lambda: [re.sub(rb"#.*", b"", it) for it in files("tests/conformance/*.nam", "specs/**/*.nam")],
        read_spec,
    ),
    "property.vnnlib": (lambda: [*files("examples/*.vnnlib"), NEWER.encode()], read_property),
    "trace.json": (texts(TRACE), replay),
    "log.jsonl": (texts(LOG), replay),
    "log.csv": (texts(SHEET), replay),
    "data.csv": (
        texts("a,b,y\n0.5,1,cat\n2,3,dog\n", '1;0,5;"0"\n2;1/3;1\n'),
        lambda path, _: load_dataset(path, 2, 2),
    ),
    "run.state": (states, resume),
    "jobs.toml": (texts(JOBS), lambda path, _: read_jobs(path)),
    "net.onnx": (lambda: files("examples/*.onnx", "tests/fixtures/*.onnx"), read_model),
    "net.graphml": (texts(GRAPH), read_model),
    "certificate.json": (lambda: files("proofs/**/certificate.json")[:1], lambda path, _: Recipe.read(path)),
}
SLOW_READERS = {"saved.json": (saved_traces, lambda path, _: namcheck.replay(path).text())}


def is_accepted(path, read, content, thorough=False):
    path.write_bytes(content)
    try:
        with room():
            read(path, thorough)
    except InputError as error:
        assert str(error)
        return False
    return True


@pytest.mark.parametrize("name", READERS)
def test_damage_gives_a_result_or_an_input_error(name, tmp_path):
    (samples, read), draw = READERS[name], Random(0)
    samples = sorted(samples(), key=len)[:30]
    assert any(is_accepted(tmp_path / name, read, sample) for sample in samples)
    assert not all([is_accepted(tmp_path / name, read, mutated(draw.choice(samples), draw)) for _ in range(40)])  # noqa: C419


class Hang(BaseException):
    pass


def campaign(seconds, names):
    def hang(*_):
        raise Hang

    signal.signal(signal.SIGPROF, hang)
    folder, faults = Path(tempfile.mkdtemp()), set()
    for name in names:
        (samples, read), draw, outcomes = (READERS | SLOW_READERS)[name], Random(), Counter()
        samples, end = list(samples()), time.monotonic() + seconds
        while time.monotonic() < end:
            content = mutated(draw.choice(samples), draw)
            signal.setitimer(signal.ITIMER_PROF, 10)
            try:
                outcomes["read" if is_accepted(folder / name, read, content, thorough=True) else "refused"] += 1
            except (Exception, Hang) as error:
                outcomes["faults"] += 1
                if (place := str(traceback.extract_tb(error.__traceback__)[-1])) not in faults:
                    faults.add(place)
                    (kept := folder / f"{len(faults)}-{name}").write_bytes(content)
                    print(kept, traceback.format_exc(-3), sep="\n")
            signal.setitimer(signal.ITIMER_PROF, 0)
        print(name, dict(outcomes), flush=True)
    return bool(faults)


if __name__ == "__main__":
    sys.exit(campaign(float(sys.argv[1]), sys.argv[2:] or READERS | SLOW_READERS))
