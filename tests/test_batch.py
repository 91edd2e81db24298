import gzip
import json
import os
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import pytest
from cluster import Cluster, until

import namcheck
from namcheck.api import batch_vetting
from namcheck.batching import cores, parcels, worker
from namcheck.batching.jobs import read_jobs
from namcheck.batching.store import Store
from namcheck.cli import main
from namcheck.report.reports import bare_scope

EXAMPLES = Path(__file__).parent.parent / "examples"
COUNTER = "use parts.step\nstatic top: int = 3\ninvariant small: n <= top\n"
STEP = "use limit\ncontrolled n: int = 0\nrule main = if n < limit then n += 1\n"
JOB = '[[job]]\nspec = "counter.nam"\n'


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "own/parts").mkdir(parents=True)
    folder = tmp_path / "own"
    (folder / "counter.nam").write_text(COUNTER)
    (folder / "parts/step.nam").write_text(STEP)
    (folder / "parts/limit.nam").write_text("static limit: int = 3\n")
    for name in ("xor.onnx", "xor.vnnlib"):
        shutil.copy(EXAMPLES / name, folder)
    return folder


def written(folder, text, name="jobs.toml"):
    (folder / name).write_bytes(text.encode())
    return folder / name


def packed(path):
    job = read_jobs(path)[0]
    return parcels.Packer().pack(replace(job, options={"timeout": 30.0} | job.options))


def command(monkeypatch, capsys, *arguments):
    monkeypatch.setattr(sys, "argv", ["namcheck", "batch", *map(str, arguments)])
    monkeypatch.setattr(sys, "set_int_max_str_digits", lambda _: None)
    with pytest.raises(SystemExit) as ended:
        main()
    return ended.value.code, *capsys.readouterr()


def verdicts(report):
    return [job.report["small"].verdict for job in report.jobs]


def test_grids(folder):
    text = 'Depth = 4\nsettings = {a = 1, b = 2}\n[[job]]\nspec = ["x", "y"]\nsettings.b = [0.10, [1, 2]]\n'
    jobs = read_jobs(written(folder, "\ufeff" + text.replace("\n", "\r\n")))
    assert [job.name for job in jobs] == ["x a=1 b=0.10", "x a=1 b=[1, 2]", "y a=1 b=0.10", "y a=1 b=[1, 2]"]
    assert jobs[3].options == {"spec": "y", "depth": 4, "settings": {"a": "1", "b": "[1, 2]"}}


def test_resumes_until_a_module_changes(folder, monkeypatch, capsys):
    path = written(folder, JOB + "settings.top = [2, 3]")
    status, out, _ = command(monkeypatch, capsys, path, "--json")
    small = [(it["job"], it["verdict"]) for it in json.loads(out)["results"] if it["property"] == "small"]
    assert status == 1 and small == [("counter.nam top=2", "violated"), ("counter.nam top=3", "proved")]
    again = namcheck.batch(path)
    assert all(job.resumed for job in again.jobs) and again["small"].verdict == "violated"
    assert again.to_json()["results"] == json.loads(out)["results"]
    (trace := folder / "trace.json").write_text(json.dumps(again["small"].trace))
    assert again["small"].trace["#meta"]["source"] == str(folder / "counter.nam")
    assert namcheck.replay(trace)["small"].verdict == "violated"
    (folder / "parts/limit.nam").write_text("static limit: int = 4\n")
    assert verdicts(namcheck.batch(path)) == ["violated", "violated"]


def test_ctrl_c_keeps_what_is_done_and_damage_is_redone(folder):
    def interrupt(text):
        if text.startswith("1 of"):
            raise KeyboardInterrupt

    path = written(folder, JOB + "settings.top = [3, 4]")
    report = namcheck.batch(path, workers=1, progress=interrupt)
    assert report.exit_status == 130 and [job.error for job in report.jobs] == [None, "interrupted"]
    (saved,) = (folder / "jobs.results").glob("*.json")
    saved.write_text(saved.read_text()[:-20])
    report = namcheck.batch(path)
    assert report.ok and not any(job.resumed for job in report.jobs)


def test_whatever_a_job_reads_is_in_its_key(folder, monkeypatch):
    job = '[[job]]\nspec = "net.nam"\nnetwork = "xor.onnx"\nvnnlib = "xor.vnnlib"\n'
    written(folder, "use backprop\n", "net.nam")
    keys = [packed(path := written(folder, job)).key]
    for name in ("net.nam", "xor.vnnlib", "backprop.nam", "operations.nam"):  # the last two hide shipped modules
        with (folder / name).open("a") as file:
            file.write("\n")
        keys.append(packed(path).key)
    with (folder / "xor.onnx").open("ab") as file:
        file.write(b"\x28\x07")  # the model's version
    keys.append(packed(path).key)
    keys += [packed(written(folder, job + more, "more.toml")).key for more in ("depth = 3", "settings.eta = 1")]
    assert packed(shutil.copytree(folder, folder.with_name("moved")) / "jobs.toml").key == packed(path).key
    monkeypatch.setattr(parcels, "installation", lambda: "another")
    keys.append(packed(path).key)
    assert len(set(keys)) == len(keys)


def test_linked_modules_find_their_own_neighbours(folder):
    (folder / "step.nam").symlink_to(folder / "parts/step.nam")
    written(folder, "static limit: int = 0\n", "limit.nam")
    written(folder, COUNTER.replace("parts.step", "step"), "counter.nam")
    assert verdicts(namcheck.batch(written(folder, JOB + "settings.top = 2"))) == ["violated"]


def test_a_file_that_changes_meanwhile_is_not_sent(folder):
    parcel = packed(written(folder, JOB))
    written(folder, COUNTER + "\n", "counter.nam")
    with pytest.raises(namcheck.InputError, match="changed while"):
        parcel.shipment()


def test_a_worker_with_another_namcheck_refuses(folder):
    shipment = packed(written(folder, JOB + "timeout = 30")).shipment() | {"installation": "another"}
    with closing(worker.Worker()) as one:
        assert "differs" in one.perform(shipment, lambda: False)["error"]


def test_a_killed_check_starts_again_and_a_cancelled_one_stops(folder):
    shipment = packed(written(folder, JOB)).shipment()
    with closing(worker.Worker()) as one:
        os.kill(pid := (checker := one._checker(shipment["installation"]))._process.pid, signal.SIGKILL)
        one._idle.append(checker)
        assert {it["verdict"] for it in one.perform(shipment, lambda: False)["results"]} == {"proved"}
        (checker,) = one._idle
        assert checker._process.pid != pid
        os.kill(checker._process.pid, signal.SIGSTOP)
        assert one.perform(shipment, lambda: True)["status"] == 130 and checker._process.returncode == -signal.SIGKILL


def test_a_check_whose_worker_dies_clears_up(folder):
    shipment = packed(written(folder, JOB)).shipment()
    worker._unpack(shipment, filled := folder / "filled")
    with closing(checker := worker.Checker(shipment["installation"])):
        checker.run(filled, lambda: True)
        checker._process.stdin.close()
        checker._process.stdout.close()
        assert checker._process.wait() == 0 and not filled.exists()


def test_only_links_need_links(folder):
    assert packed(written(folder, JOB)).links == {}
    assert list(packed(folder / "jobs.toml").files)[1:] == ["modules/parts/step.nam", "modules/parts/limit.nam"]


@pytest.mark.parametrize(
    ("result", "serves"),
    [
        ({"verdict": "proved"}, [10, 60]),
        ({"verdict": "violated", "shortest": True}, [10, 60]),
        ({"verdict": "violated", "shortest": False}, [10]),
        ({"verdict": "bounded", "depth": 20}, [10]),
        ({"verdict": "unknown", "reason": "time ran out"}, [10]),
        ({"verdict": "unknown", "reason": "the bmc engine died"}, []),
    ],
)
def test_another_timeout_repeats_only_what_it_could_change(folder, result, serves):
    parcel = packed(written(folder, JOB))
    timed = {it: replace(parcel, options=parcel.options | {"timeout": it}) for it in (1, 10, 60)}
    results = [{"property": "p", "method": "bmc", "seconds": 5, "explanation": ""} | result]
    answer = {"spec": "s", "scope": bare_scope(), "warnings": [], "results": results}
    (store := Store(folder)).save(timed[10], answer)
    assert [it for it in timed if store.find([timed[it]])] == serves


def test_a_second_batch_waits_and_takes_the_results_of_the_first(folder):
    path, store = written(folder, JOB), Store(folder / "jobs.results")
    answer = {"spec": "s", "scope": bare_scope(), "warnings": ["of the first"], "results": []}

    def finish_first(text):
        assert "waiting for another batch" in text
        store.save(packed(path), answer)
        first.close()

    with ExitStack() as first:
        first.enter_context(store.held(print))
        (job,) = namcheck.batch(path, progress=finish_first).jobs
    assert job.resumed and job.report.warnings == ["of the first"]


def test_a_large_grid_is_not_set_up_point_by_point(folder, monkeypatch):
    grid = f"settings.top = {list(range(20))}\nsettings.limit = {list(range(20))}\n"
    tried, packer = [], parcels.Packer()
    jobs = read_jobs(written(folder, JOB + grid + JOB + "settings.tip = 1"))
    monkeypatch.setattr(batch_vetting, "_PATIENCE", 0)
    monkeypatch.setattr(batch_vetting, "_try", lambda parcel, *_: tried.append(parcel.job.options["settings"]))
    batch_vetting.vet(queue := batch_vetting.new_values_first(map(packer.pack, jobs)))
    assert tried == [{"top": "0", "limit": "0"}, {"tip": "1"}]
    assert len({it for parcel in queue[:40] for it in parcel.options["settings"].items()}) == 41


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux keeps a process on a core")
def test_no_two_jobs_take_one_core():
    code = "import os; take_core(); print(os.sched_getaffinity(0), flush=True); os.read(0, 1)"
    command = [sys.executable, "-c", f"from namcheck.batching.cores import take_core; {code}"]
    with ExitStack() as stack:
        jobs = [stack.enter_context(subprocess.Popen(command, stdin=-1, stdout=-1, text=True)) for _ in range(2)]
        first, second = (job.stdout.readline().strip() for job in jobs)
    assert first != second or first == str(os.sched_getaffinity(0))  # other batches may have all cores


@pytest.mark.parametrize(("quota", "most"), [("50000 100000", 1), ("max 100000", 64), ("400000 100000", 4)])
def test_a_container_has_the_cores_of_its_quota(folder, monkeypatch, quota, most):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(64), raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 64)
    monkeypatch.setattr(cores, "_QUOTA", written(folder, quota, "cpu.max"))
    assert cores.core_count() == most


def test_instances_with_packed_files_and_external_tensors(folder):
    import onnx

    model = onnx.load(folder / "xor.onnx")
    onnx.save(model, folder / "split.onnx", save_as_external_data=True, location="weights", size_threshold=0)
    (folder / "p.vnnlib.gz").write_bytes(gzip.compress((folder / "xor.vnnlib").read_bytes()))
    path = written(folder, "\ufeffsplit.onnx;p.vnnlib;30,5\r\n\r\n", "instances.csv")
    report = namcheck.batch(path)
    assert report["p"].verdict == "proved" and report.jobs[0].options["timeout"] == 30.5
    key = packed(path).key
    (folder / "weights").write_bytes(bytes((folder / "weights").stat().st_size))
    assert packed(path).key != key


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("j.toml", "", "there are no jobs"),
        ("j.toml", "[[job]\n", "not valid TOML"),
        ("j.toml", JOB + "[[job]]\ndepth = 3", "job 2: `spec` is missing"),
        ("j.toml", JOB + "timout = 3", "did you mean `timeout`"),
        ("j.toml", JOB + "timeout = nan", "positive number"),
        ("j.toml", JOB + "depth = true", "whole number"),
        ("j.toml", JOB + "depth = []", "empty list"),
        ("j.toml", JOB + 'engine = "bcm"', "no engine `bcm`"),
        ("j.toml", JOB + 'properties = ["smal"]', "did you mean `small`"),
        ("j.toml", JOB + 'settings = { top = [1, "floor(6 / limit)"], limit = [3, 0] }', "limit=0]: "),
        ("j.toml", JOB + "settings.tip = 1", "no static `tip`"),
        ("j.toml", JOB + 'settings.top = [1, 2, "no"]', "`no`"),
        ("j.toml", JOB + "".join(f"settings.x{n} = [1, 2]\n" for n in range(40)), "the limit is 100,000"),
        ("j.toml", JOB + '[[job]]\nspec = "backprob"', "did you mean `backprop`"),
        ("j.toml", '[[job]]\nspec = "xor.onnx"', "needs either `vnnlib`"),
        ("j.csv", "xor.onnx,xor.vnnlib,9\nxor.onnx,gone.vnnlib,9\n", "line 2: cannot read"),
        ("j.csv", "xor.onnx,xor.vnnlib,9\nxor.onnx,xor.vnnlib,\n", "the cell is empty"),
        ("j.csv", "xor.onnx,xor.vnnlib,soon\nxor.onnx,xor.vnnlib,9\n", "no number for its timeout"),
        ("j.csv", "xor.onnx,xor.vnnlib\nxor.onnx,xor.vnnlib,9\n", "line 1: this row has 2 cells"),
        ("j.yaml", "", "no job file"),
    ],
    ids=lambda it: it.strip()[-20:],
)
def test_bad_job_files(folder, monkeypatch, capsys, name, text, cause):
    monkeypatch.setattr(parcels, "installation", str)
    monkeypatch.setattr(batch_vetting, "_PATIENCE", 600)
    status, out, error = command(monkeypatch, capsys, written(folder, text, name))
    assert (status, out) == (2, "") and cause in error and name in error
    assert not (folder / "j.results").exists()


def test_a_worker_without_namcheck_is_named(folder, monkeypatch):
    distributed = pytest.importorskip("distributed")
    client = Mock(status="running")
    client.nthreads.return_value = {"good": 1, "gone": 1, "bare": 1}
    client.run.return_value = {"good": "namcheck", "gone": OSError(), "bare": ModuleNotFoundError()}
    monkeypatch.setattr(distributed, "Client", Mock(return_value=client))
    with pytest.raises(namcheck.InputError, match="at bare cannot import namcheck"):
        namcheck.batch(written(folder, JOB), scheduler="unused")
    client.submit.assert_not_called()


def test_a_killed_worker_loses_no_job(folder, tmp_path):
    pytest.importorskip("distributed")
    path = written(folder, JOB + "settings.top = [2, 3, 4, 5]")
    with ThreadPoolExecutor() as pool, Cluster(tmp_path) as cluster:
        cluster.start_scheduler()
        victim = cluster.start_worker("victim")
        running = pool.submit(namcheck.batch, path, scheduler=cluster.address())
        until(lambda: list(tmp_path.glob("victim/namcheck-*/order.json")))
        cluster.start_worker("survivor")
        victim.kill()
        report = running.result(90)
    assert verdicts(report) == ["violated", "proved", "proved", "proved"]
    assert all(job.resumed for job in namcheck.batch(path).jobs)
