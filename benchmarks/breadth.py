"""Every command and call at two sizes. The smaller is the peer, and the target is that time grows as the job does."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import inputs
from measuring import Expectation, Row, Workload, all_are, namcheck

BUILT_IN = 3
KERNEL = 7
PATIENT = ("--timeout", 100)


def grown(title: str, size: int, workload: Callable[[int], Workload], small: int = 0, growth: float = 10) -> Row:
    """The title has `{}` for the size and its unit. The job is `growth` times that at the small size."""
    ours, peer = workload(size), workload(small := small or size // 10)
    ours.title, peer.title = title.format(f"{size:,}"), f"same, {small:,}"
    return Row(ours, peer, growth)


def proves(least: int, *arguments: object, **more: object) -> Workload:
    return namcheck(*arguments, *PATIENT, expected=all_are("proved", least), **more)


def has(name: str, verdict: str, **fields: object) -> Expectation:
    wanted = {"property": name, "verdict": verdict, **fields}
    return lambda report: any(wanted.items() <= result.items() for result in report["results"])


def counts(**wanted: int) -> Expectation:
    return lambda report: all([it["verdict"] for it in report["results"]].count(k) == n for k, n in wanted.items())


def ran(**wanted: object) -> Expectation:
    return lambda report: wanted.items() <= report.items()


class Files:
    def __init__(self, folder: Path) -> None:
        self.folder, self.count = folder, 0

    def __call__(self, suffix: str, contents: str | bytes) -> Path:
        self.count += 1
        file = self.folder / f"input{self.count}.{suffix}"
        file.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return file


def checks(file: Files) -> Iterator[Row]:
    def on(spec: str, network: object, *options: object) -> Workload:
        return proves(KERNEL + 1, "check", spec, "--network", network, *options)

    def alone(engine: str, text: str) -> Workload:
        return proves(BUILT_IN + 1, "check", file("nam", text), "--engine", engine)

    def searched(depth: int) -> Workload:
        options = ("--engine", "bmc", "--depth", depth, "--smt", "runs.smt2", *PATIENT)
        expected, writes = has("rests", "bounded", depth=depth), {"runs.smt2": "(check-sat)"}
        return namcheck("check", file("nam", inputs.SPIKING), *options, expected=expected, writes=writes)

    def half_false(count: int) -> Workload:
        options = ("--html", "page.html", "--junit", "junit.xml", *PATIENT)
        expected = counts(violated=count // 2, proved=count // 2 + BUILT_IN)
        writes = dict.fromkeys(("page.html", "junit.xml"), f"below{count - 1}")
        return namcheck(
            "check", file("nam", inputs.timers(count)), *options, expected=expected, status=1, writes=writes
        )

    def long_run(steps: int) -> Workload:
        options = ("--trace", "run.json", "--html", "page.html", *PATIENT)
        more = {"expected": has("low", "violated", steps=steps), "writes": {"run.json": "states", "page.html": "low"}}
        return namcheck("check", file("nam", inputs.charging(steps)), *options, status=1, **more)

    def chance(spins: int) -> Workload:
        def is_even(report: dict) -> bool:
            return report["results"][-1]["chain"]["classes"][0]["probabilities"]["up(0)"]["approximately"] == 0.5

        return namcheck("check", file("nam", inputs.ising_ring(spins)), "--probability", "up(0)", expected=is_even)

    def certified(cells: int) -> Workload:
        spec = file("nam", inputs.leaky_cells(cells))
        return proves(cells, "check", spec, "--certificate", "proof", writes={"proof/README.md": f"within{cells - 1}"})

    def fault(name: str, property: str) -> Row:
        title = f"`check faults/{name}`, all networks"
        command = ("check", f"faults/{name}", "--all-networks")
        return Row(namcheck(*command, title=title, expected=has(property, "violated"), status=1))

    relu = ("--set", "activation=relu")
    yield grown("`check backprop`, {} layers of 4", 100, lambda n: on("backprop", inputs.layers("mlp", n)))
    yield grown("`check backprop`, {} relu layers of 4", 50, lambda n: on("backprop", inputs.layers("mlp", n), *relu))
    yield grown("`check adam`, {} mixed layers of 4", 30, lambda n: on("adam", inputs.layers("mixed", n)))
    yield grown(
        "`check backprop`, sparse graph of {} neurons",
        400,
        lambda n: on("backprop", file("graphml", inputs.graphml(inputs.sparse_graph(n)))),
    )
    yield grown("`check`, {} properties", 500, lambda n: proves(n, "check", file("nam", inputs.leaky_cells(n))))
    yield grown("`check --html --junit`, {} properties, half false", 100, half_false)
    yield grown("`check --trace --html`, counterexample of {} steps", 500, long_run)
    yield grown("`--engine induction`, delay line of {}", 2000, lambda n: alone("induction", inputs.delay_line(n)))
    yield grown("`--engine bmc --smt`, depth {}", 300, searched)
    yield grown("`--engine explicit`, ring of {}", 20, lambda n: alone("explicit", inputs.token_ring(n)), 16, 20)
    yield grown("`--engine bounds`, {} tanh layers of 2", 100, lambda n: alone("bounds", inputs.tanh_chain(n)))
    yield grown("`--probability`, ring of {} spins", 10, chance, 7, 8 * 10 / 7)
    yield grown("`--certificate`, {} properties", 100, certified)
    yield grown("`recheck`, {} properties", 100, lambda n: proves(n, "recheck", "proof", before=certified(n)))
    yield fault("eager_scheduler", "freshInputs")


def trained_networks(file: Files) -> Iterator[Row]:
    def vnnlib(depth: int, boxes: int) -> Workload:
        network, claim = file("onnx", inputs.relu_network(depth)), file("vnnlib", inputs.boxes(boxes))
        return proves(1, "check", network, "--vnnlib", claim, "--result", "result", writes={"result": "unsat"})

    def robustness(rows: int) -> Workload:
        network, data = file("onnx", inputs.relu_network(5)), file("csv", inputs.table(inputs.leaders(rows, close=10)))
        expected = counts(violated=rows // 10, proved=rows - rows // 10)
        return namcheck("check", network, "--data", data, "--radius", 0.15, *PATIENT, expected=expected, status=1)

    yield grown("`--vnnlib`, ONNX of {} relu layers of 8", 200, partial(vnnlib, boxes=1))
    yield grown("`--vnnlib`, {} input boxes", 300, partial(vnnlib, 5))
    yield grown("`--radius`, {} rows", 300, robustness)


def simulations(file: Files) -> Iterator[Row]:
    follower, spiking = file("nam", inputs.FOLLOWER), file("nam", inputs.SPIKING)

    def stepping(spec: Path, steps: int, *options: object, **more: object) -> Workload:
        return namcheck("simulate", spec, "--steps", steps, *options, expected=ran(steps=steps), **more)

    def tabled(steps: int) -> Workload:
        writes = {"run.csv": f"\n{steps},", "run.svg": "</svg>", "page.html": "</html>"}
        return stepping(follower, steps, "--out", "run.csv", "--plot", "run.svg", "--html", "page.html", writes=writes)

    def driven(steps: int) -> Workload:
        run = inputs.following(steps)
        given = file("csv", inputs.table([["x"], *([x] for x, _ in run)]))
        options = ("--inputs", given, "--watch", "w")
        return namcheck("simulate", follower, *options, expected=lambda it: abs(it["rows"][-1][-1] - run[-1][1]) < 1e-9)

    def training(network: object, rows: int, *options: object, **more: object) -> Workload:
        options = ("--network", network, "--data", file("csv", inputs.table(inputs.signs(rows))), *options)
        return namcheck("simulate", "backprop", *options, expected=ran(training_rows=rows), **more)

    def saving(width: int) -> Workload:
        return training(f"mlp(4,{width},{width},1)", 20, "--save", "net.state", writes={"net.state": "namcheck state"})

    def resuming(width: int) -> Workload:
        options = ("--resume", "net.state", "--data", file("csv", inputs.table(inputs.signs(20))), "--save", "net.onnx")
        more = {"before": saving(width), "writes": {"net.onnx": "Sigmoid"}}
        return namcheck("simulate", "backprop", *options, expected=ran(training_rows=20), **more)

    def predicting(rows: int) -> Workload:
        data = inputs.signs(rows)

        def is_right(report: dict) -> bool:
            return sum((y > 0.5) == row[-1] for (y,), row in zip(report["predictions"], data, strict=True)) > 0.9 * rows

        before = training("mlp(4,3,1)", 2000, "--save", "net.state")
        options = ("--resume", "net.state", "--predict", file("csv", inputs.table(row[:-1] for row in data)))
        return namcheck("simulate", "backprop", *options, expected=is_right, before=before)

    yield grown("`simulate --out --plot --html`, {} steps", 200_000, tabled)
    yield grown("`simulate --inputs`, {} steps", 100_000, driven)
    yield grown("`simulate --exact`, {} steps", 30_000, lambda n: stepping(spiking, n, "--exact"))
    yield grown("`simulate`, {} properties", 500, lambda n: stepping(file("nam", inputs.leaky_cells(n)), 2000))
    yield grown("`simulate --data`, {} rows", 200_000, partial(training, "mlp(4,3,1)"))
    yield grown("`simulate --data`, {} layers of 4", 100, lambda n: training(f"mlp({'4,' * n}1)", 2000))
    yield grown(
        "`simulate --data`, sparse graph of {} neurons",
        400,
        lambda n: training(file("graphml", inputs.graphml(inputs.sparse_graph(n, weights=True))), 2000),
    )
    yield grown("`--save`, two layers of {}", 316, saving, 100)
    yield grown("`--resume`, saved as ONNX, two layers of {}", 316, resuming, 100)
    yield grown("`--predict`, {} rows", 200_000, predicting)


def replays(file: Files) -> Iterator[Row]:
    follower = file("nam", inputs.FOLLOWER)

    def trace(steps: int) -> Workload:
        spec = file("nam", inputs.charging(steps))
        states = [{"spike": True, "charge": 2 * step} for step in range(steps + 1)]
        before = namcheck("replay", file("json", json.dumps({"states": states})), spec, "--trace", "run.json", status=1)
        more = {"before": before, "status": 1, "writes": {"page.html": "low"}}
        return namcheck("replay", "run.json", "--html", "page.html", expected=has("low", "violated"), **more)

    def scenario(steps: int) -> Workload:
        states = [{}] * steps + [{"charge": 2 * steps - 1}]
        spec, run = file("nam", inputs.charging(steps)), file("json", json.dumps({"states": states}))
        return namcheck("replay", run, spec, expected=has("fitsSpec", "bounded"))

    def csv_log(rows: int) -> Workload:
        log = file("csv", inputs.table([("x", "w"), *inputs.following(rows)]))
        return namcheck("replay", log, follower, expected=ran(compared=rows))

    def departing(rows: int) -> Workload:
        log = file("jsonl", inputs.training_log(rows, wrong=rows - 5))
        return namcheck("replay", log, expected=lambda it: it["departure"]["row"] == rows - 5, status=1)

    yield grown("`replay --html`, trace of {} steps", 10_000, trace)
    yield grown("`replay`, scenario with {} inputs left open", 300, scenario)
    yield grown("`replay`, CSV log of {} rows", 100_000, csv_log)
    yield grown("`replay`, training log of {} rows that departs at its end", 10_000, departing)


def others(file: Files) -> Iterator[Row]:
    def rewritten(cells: int) -> Workload:
        rules = ("v{i} := 0.75 * v{i} + 0.25 * {source}", "v{i} += ({source} - v{i}) / 4")
        return proves(2, "compare", *(file("nam", inputs.leaky_cells(cells, rule)) for rule in rules))

    def optimisers(depth: int) -> Workload:
        options = ("--network", inputs.layers("mlp", depth), "--set", "b.mu=0", "--observe", "weight")
        return proves(2, "compare", "backprop", "momentum", *options)

    def late(steps: int) -> Workload:
        text = inputs.charging(steps)
        specs = file("nam", text), file("nam", text.replace("if spike", f"if spike and charge < {2 * steps - 2}"))
        return namcheck("compare", *specs, *PATIENT, expected=has("agreement", "violated", steps=steps), status=1)

    def batch(jobs: int) -> Workload:
        spec, rates = file("nam", inputs.FOLLOWER), [number / jobs for number in range(jobs)]
        grid = file("toml", f'[[job]]\nspec = "{spec.name}"\nsettings = {{ rate = {rates} }}\n')
        return proves(jobs * (BUILT_IN + 1), "batch", grid, "--results", "results")

    def show(cells: int) -> Workload:
        return namcheck(
            "show", file("nam", inputs.leaky_cells(cells)), expected=lambda it: len(it["properties"]) >= cells
        )

    yield grown("`compare`, {} functions", 300, rewritten)
    yield grown("`compare backprop momentum`, {} layers of 4", 30, optimisers)
    yield grown("`compare`, difference after {} steps", 300, late)
    yield grown("`batch`, {} jobs", 20, batch)
    yield grown("`show`, {} properties", 3000, show)
    yield Row(namcheck("list", title="`list`", expected=lambda it: "backprop" in it["specs"]))
    yield Row(namcheck("new", "neuron", title="`new`", writes={"neuron.nam": "rule main"}))


def calls(_: Files) -> Iterator[Row]:
    for name, title, size in (
        ("load", "`load`, `loads` and one step, {} properties", 1000),
        ("graphs", "`to_networkx` and `export`, sparse graph of {} neurons", 1000),
        ("check", "`assert_ok`, Hopfield graph of {} neurons with hubs", 200),
        ("simulate", "`simulate`, arrays of {} rows", 200_000),
        ("drive", "`drive`, {} steps", 20_000),
        ("record", "`Recorder` and `replay`, {} rows", 50_000),
        ("counterexamples", "`counterexamples` and `replay` of each, {} properties", 60),
        ("compare", "`compare`, delay lines of {}", 1000),
        ("recheck", "`check` and `recheck`, delay line of {}", 500),
        ("batch", "`batch` and its resuming, {} jobs", 10),
    ):
        script = str(Path(__file__).with_name("calls.py"))
        yield grown(f"Python: {title}", size, lambda n, call=(script, name): Workload("", [*call, str(n)]))


def plan(folder: Path) -> list[Row]:
    file = Files(folder)
    return [row for part in (checks, trained_networks, simulations, replays, others, calls) for row in part(file)]
