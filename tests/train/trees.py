"""Fits boosted decision trees, and writes them as model_file.h describes."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from bridge import Bytes, Floats, Numbers
from cache import cached

Node = dict[str, Any]
Settings = dict[str, Any]  # LightGBM's
UNIT = 65536
DEFAULTS = {
    "objective": "cross_entropy",
    "use_missing": False,
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbosity": -1,
}


@dataclass
class Split:
    depth: int
    feature: int
    threshold: int
    value: int


@dataclass
class Tree:
    start: int
    step: int
    splits: list[Split]


@dataclass
class Trees:
    trees: list[Tree]
    bias: float

    def as_text(self, features: list[str]) -> str:
        lines = [f"trainer LightGBM {lightgbm.__version__}"]
        lines += [f"feature {name}" for name in features]
        lines.append(f"bias {self.bias:.5f}")
        for tree in self.trees:
            lines.append(f"tree {tree.start} step {tree.step}")
            for split in tree.splits:
                test = f"{features[split.feature]} > {split.threshold} -> {split.value}"
                lines.append("\t" * split.depth + test)
        return "\n".join(lines) + "\n"


def leaves_of(node: Node) -> list[Node]:
    if "leaf_value" in node:
        return [node]
    return leaves_of(node["left_child"]) + leaves_of(node["right_child"])


def splits_of(node: Node, depth: int) -> Iterator[Split]:
    while "leaf_value" not in node:
        above = node["right_child"]
        value = leaves_of(above)[0]["level"]
        yield Split(depth, node["split_feature"], int(node["threshold"]), value)
        yield from splits_of(above, depth + 1)
        node = node["left_child"]


def convert(booster: lightgbm.Booster) -> Trees:
    """Rounds each tree's leaves to distinct bytes; the busiest leaves choose first."""
    result = Trees([], 0.0)
    for entry in booster.dump_model()["tree_info"]:
        root = entry["tree_structure"]
        leaves = leaves_of(root)
        values = [leaf["leaf_value"] for leaf in leaves]
        middle = (max(values) + min(values)) / 2
        step = int((max(values) - middle) * UNIT / 127) + 1
        free = np.arange(-128.0, 128.0)
        for leaf in sorted(leaves, key=lambda leaf: -int(leaf.get("leaf_count", 0))):
            nearest = np.abs(free - (leaf["leaf_value"] - middle) * UNIT / step).argmin()
            leaf["level"], free[nearest] = int(free[nearest]), np.inf
        result.bias += middle
        result.trees.append(Tree(leaves[0]["level"], step, list(splits_of(root, 1))))
    return result


def boost(data: lightgbm.Dataset, settings: Settings) -> Trees:
    return convert(lightgbm.train(DEFAULTS | settings, data))


def dataset_of(
    rows: Bytes, labels: Floats, weights: Floats | None, settings: Settings
) -> lightgbm.Dataset:
    cells = rows.astype(np.float32)
    return lightgbm.Dataset(cells, labels, weight=weights, params=DEFAULTS | settings).construct()


@cached
def fit_choice(
    groups: list[Bytes], labels: list[Floats], weights: list[float], settings: Settings
) -> Trees:
    """The rows of a group compete, and some are right: the loss is that of a softmax."""
    counts = [len(group) for group in groups]
    starts = np.cumsum([0, *counts[:-1]])
    wanted = np.concatenate([right / right.sum() for right in labels])
    by_row = np.repeat(weights, counts)

    def derivatives(scores: Floats, _: object) -> tuple[Floats, Floats]:
        odds = np.exp(scores)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), counts)
        return (chances - wanted) * by_row, chances * (1 - chances) * by_row

    data = dataset_of(np.concatenate(groups), wanted, None, settings)
    return boost(data, settings | {"objective": derivatives})


@dataclass
class Samples:
    """Rows of features, from all folds. Labels are from 0 to 1."""

    rows: Bytes
    labels: Floats
    weights: Floats
    folds: Numbers

    def __post_init__(self) -> None:
        self.lock = threading.Lock()
        self.datasets: dict[str, lightgbm.Dataset] = {}

    @classmethod
    def join(cls, parts: list["Samples"]) -> "Samples":
        return cls(
            np.concatenate([part.rows for part in parts]),
            np.concatenate([part.labels for part in parts]),
            np.concatenate([part.weights for part in parts]),
            np.concatenate([part.folds for part in parts]),
        )

    @cached
    def fit(self, settings: Settings, without: int) -> Trees:
        """The trees' sum is the log-odds of the label."""
        with self.lock:
            # Sorting the values into bins is slow and needs no labels, so the folds share it.
            if (key := repr(settings)) not in self.datasets:
                self.datasets[key] = dataset_of(self.rows, self.labels, self.weights, settings)
            seen = self.datasets[key].subset(np.flatnonzero(self.folds != without)).construct()
        return boost(seen, settings)
