"""namcheck where something is missing: an extra, or a folder for its cache."""

import re
import sys
import tomllib
from pathlib import Path

import pytest

import namcheck
from namcheck.asm.extras import PACKAGES
from namcheck.native import cache
from namcheck.native.general import library

ROOT = Path(__file__).parent.parent
FEATURES = {
    "dask": lambda folder: namcheck.batch(folder / "jobs.toml", scheduler="unused"),
    "onnx": lambda folder: namcheck.export("backprop", folder / "net.onnx"),
    "recheck": lambda _: namcheck.recheck(ROOT / "proofs"),
}


def test_the_advice_is_that_of_the_extras():
    extras = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    names = {extra: [re.split("[<>=]", it)[0] for it in extras[extra]] for extra in extras.keys() - {"test", "lint"}}
    assert names == {extra: [package] for extra, package in PACKAGES.items()}


@pytest.mark.parametrize("extra", PACKAGES)
def test_a_missing_extra_says_what_to_install(extra, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, PACKAGES[extra], None)
    for module in ("namcheck.batching.cluster", "namcheck.network.onnx_export"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    with pytest.raises(namcheck.InputError, match=f"-m pip install {PACKAGES[extra]}$"):
        FEATURES[extra](tmp_path)


def test_a_user_without_a_home_has_a_private_cache(monkeypatch, tmp_path):
    def no_home():
        raise RuntimeError

    monkeypatch.setattr(Path, "home", no_home)
    monkeypatch.delenv("XDG_CACHE_HOME", raising=False)
    monkeypatch.setenv("NAMCHECK_CACHE", str(tmp_path))
    assert cache.cache_folder() == tmp_path
    monkeypatch.delenv("NAMCHECK_CACHE")
    assert cache.cache_folder().stat().st_mode & 0o777 == 0o700


def test_a_cache_out_of_reach_is_an_empty_one(monkeypatch, tmp_path):
    monkeypatch.setenv("NAMCHECK_CACHE", str(tmp_path / ("x" * 300)))  # which not even root can look into
    assert not library.is_compiled("", ())
    spec = namcheck.loads("controlled n: int = 41\nrule main = n += 1")
    assert namcheck.simulate(spec, steps=3, engine="compiled").rows[-1][-1] == 44
