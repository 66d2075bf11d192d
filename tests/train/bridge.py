"""The trainers' side of bridge.h: labelled examples, and what the library makes of them.

All features, scores and answers come from the shipped C. A trainer is a function
`train(training)`, which shows examples, learns models from them, and prints its scores.
"""

import json
import os
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Protocol, TypeVar

import corpus
import numpy as np
from corpus import FOLDS, Record
from numpy.typing import NDArray
from views import FEATURES, call_bridge, run_view

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Floats = NDArray[np.float64]
Numbers = NDArray[np.int64]
Item = TypeVar("Item")
Result = TypeVar("Result")


@dataclass
class Example:
    """A labelled page or link."""

    source: str  # the set that it is from
    line: bytes  # its record, as JSON
    record: Record  # the same, without `html`
    site: str
    fold: int

    @classmethod
    def of(cls, source: str, line: bytes, record: Record) -> "Example":
        url = record.get("href") or record.get("url") or record["id"]
        return cls(source, line, record, corpus.site_of(url), corpus.fold_of(url))

    @property
    def gold(self) -> Record:
        gold: Record = self.record["gold"]
        return gold


class Shown:
    """The arrays that a view gave for one example. One that it never added to is empty."""

    def __init__(self, arrays: dict[str, bytes]) -> None:
        self.arrays = arrays

    def numbers(self, name: str) -> Numbers:
        return np.frombuffer(self.arrays.get(name, b""), np.int64)

    def flags(self, name: str) -> Flags:
        flags: Flags = self.numbers(name) != 0
        return flags

    def texts(self, name: str) -> list[str]:
        parts = self.arrays.get(name, b"").split(b"\xff")[:-1]
        return [part.decode(errors="replace") for part in parts]

    def text(self, name: str) -> str:
        return self.texts(name)[0]

    def rows(self, model: str) -> Bytes:
        """A row of features for each sample."""
        cells = np.frombuffer(self.arrays.get(model, b""), np.uint8)
        return cells.reshape(-1, len(FEATURES[model]))


class Model(Protocol):
    def as_text(self, features: list[str]) -> str:
        """Its file in lib/extract, given the names of its features."""


def in_parallel(function: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """Threads suffice, as the bridge, LightGBM and SciPy all work outside Python's lock."""
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as threads:
        return list(threads.map(function, items))


@cache
def load_set(name: str) -> list[Example]:
    lines = list(corpus.lines(name))
    records = [json.loads(Shown(arrays).text("json")) for arrays in run_view("record", [], lines)]
    return [Example.of(name, *pair) for pair in zip(lines, records, strict=True)]


def load(*names: str) -> list[Example]:
    """The examples in those sets of the corpus."""
    return [example for examples in in_parallel(load_set, names) for example in examples]


def answered(
    examples: Sequence[Example], field: str, answers: Sequence[object]
) -> dict[str, list[Record]]:
    """Each set's records with their answers, as the measures in tests/quality take them."""
    sets: dict[str, list[Record]] = {}
    for example, answer in zip(examples, answers, strict=True):
        sets.setdefault(example.source, []).append({**example.record, field: answer})
    return sets


class Training:
    """One trainer's models. Each is learned once without each fold, and once from all.

    A model that has yet to be learned is empty, and scores everything 0.
    """

    def __init__(self, shipped: list[Path], is_saved: bool, is_rough: bool) -> None:
        self.shipped = shipped
        self.is_rough = is_rough  # a slow trainer may then learn from less
        self.folder = tempfile.TemporaryDirectory()
        # No example is in the fold FOLDS, so the models that leave it out learn from all.
        self.folds = range(FOLDS + is_saved)

    def folder_of(self, without: int) -> Path:
        return Path(self.folder.name) / str(without)

    def trained(self, without: int) -> list[Path]:
        return sorted(self.folder_of(without).glob("*.txt"))

    def learn(self, name: str, fit: Callable[[int], Model]) -> None:
        """`fit` is given the fold to leave out."""
        for without, model in enumerate(in_parallel(fit, self.folds)):
            self.folder_of(without).mkdir(exist_ok=True)
            text = "# Written by `make train`.\n" + model.as_text(FEATURES.get(name, []))
            (self.folder_of(without) / f"{name}.txt").write_text(text, encoding="utf-8")

    def show(self, view: str, examples: Sequence[Example]) -> list[Shown]:
        """Shows each example with the models that never saw its site."""

        def show_fold(fold: int) -> Iterable[tuple[int, Shown]]:
            places = [at for at, example in enumerate(examples) if example.fold == fold]
            lines = (examples[at].line for at in places)
            shown = run_view(view, self.shipped + self.trained(fold), lines)
            return zip(places, map(Shown, shown), strict=True)

        found = dict(pair for pairs in in_parallel(show_fold, range(FOLDS)) for pair in pairs)
        return [found[at] for at in range(len(examples))]

    def score(self, name: str, without: int, rows: Bytes) -> Floats:
        """The log-odds that a learned model gives each row."""
        path = self.folder_of(without) / f"{name}.txt"
        scores = call_bridge(["--score", path], [rows.tobytes()])
        return np.frombuffer(scores, np.float32).astype(float)

    def score_unseen(self, name: str, rows: Bytes, folds: Numbers) -> Floats:
        """As `score`, each row by the model that never saw its fold."""
        scores = np.zeros(len(rows))
        for fold in range(FOLDS):
            scores[folds == fold] = self.score(name, fold, rows[folds == fold])
        return scores

    def save(self, folder: Path) -> None:
        """Replaces what the folder holds with the models that learned from all."""
        folder.mkdir(exist_ok=True)
        for path in folder.glob("*.txt"):
            path.unlink()
        for path in self.trained(FOLDS):
            (folder / path.name).write_bytes(path.read_bytes())
