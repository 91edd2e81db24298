"""The recipe of a certificate: all that is needed to derive its obligations from the spec again, without a search."""

from __future__ import annotations

import hashlib
import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from ..asm.files import read_text
from ..asm.nesting import check_nesting
from ..asm.source import InputError
from ..engines.findings import Aim, Goal, Stage
from ..language.modules import read_source
from ..language.tokens import tokenize
from ..spec import Spec

FORMAT = 1
MAX_BYTES = 50_000_000
RECIPE_FILE, ACCOUNT_FILE = "certificate.json", "README.md"


@dataclass(frozen=True)
class Recipe:
    """`spec` is a shipped spec's name, or a path from the certificate's folder; `named` is what the user typed."""

    spec: str
    named: str
    digest: str
    network: str | None
    settings: dict[str, str]
    all_networks: bool
    stages: tuple[Stage, ...]
    folded: bool = False  # whether comparisons of data were simplified after all

    @property
    def claims(self) -> list[Goal]:
        return [claim for stage in self.stages for claim in stage.claims]

    def text(self) -> str:
        stages = [
            asdict(stage) | {"claims": [[claim.property, claim.aim.name.lower()] for claim in stage.claims]}
            for stage in self.stages
        ]
        text = json.dumps({"format": FORMAT} | asdict(self) | {"stages": stages}, indent=1, ensure_ascii=False)
        return re.sub(r"\n {5,}|\n {4}(?=\])", "", text) + "\n"  # a line for each claim

    @staticmethod
    def read(path: Path) -> Recipe:
        check_nesting(text := read_text(path, MAX_BYTES), path)
        try:
            fields = json.loads(text)
            if not isinstance(fields, dict):
                raise TypeError("it is not a JSON object")
            if (version := fields.pop("format")) != FORMAT:
                raise InputError(f"{path} has format {version}, and this namcheck reads format {FORMAT}")
            fields["stages"] = tuple(map(_stage, fields["stages"]))
            recipe = Recipe(**fields)
            texts = (
                recipe.spec,
                recipe.named,
                recipe.digest,
                recipe.network or "",
                *recipe.settings,
                *recipe.settings.values(),
            )
            if not all(isinstance(text, str) for text in texts):
                raise TypeError("a name or a setting is not text")
        except KeyError as error:
            raise InputError(f"{path} is not a certificate's recipe: {error} is missing or unknown") from None
        except (ValueError, TypeError, AttributeError, OverflowError) as error:
            raise InputError(f"{path} is not a certificate's recipe: {error}") from None
        return recipe


def _stage(fields: dict[str, Any]) -> Stage:
    claims = tuple(Goal(str(name), Aim[aim.upper()]) for name, aim in fields["claims"])
    premises = tuple(tuple(tuple(map(str, titles)) for titles in steps) for steps in fields["premises"])
    method, measure, steps = str(fields["method"]), str(fields["measure"]), int(fields["steps"])
    return Stage(method, claims, bool(fields["keep_reals"]), steps, measure, bool(fields["while_triggered"]), premises)


def digest(spec: Spec) -> str:
    """Of the tokens and the layout of all its modules, so that comments do not count."""
    sources = [spec.program.root, *map(read_source, spec.program.files[1:])]
    tokens = [[(token.text, token.indent) for token in tokenize(source)] for source in sources]
    return hashlib.sha256(json.dumps(tokens).encode()).hexdigest()
