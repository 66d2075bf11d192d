"""Fits boosted trees to features of one byte each, and writes them for lib/extract/model/trees.h."""

import struct
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import lightgbm
import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Floats = NDArray[np.float64]
Node = dict[str, Any]
UNIT = 65536

REPEATABLE = {
    "deterministic": True,
    "force_col_wise": True,
    "num_threads": 1,
    "seed": 1,
    "verbosity": -1,
}


@dataclass
class Trees:
    """The tables of a `struct trees`."""

    trees: list[tuple[int, int, int]]
    splits: list[tuple[int, int, int, int]]
    bias: float

    def score(self, samples: Bytes) -> Floats:
        """What trees_score gives for each row, for a trainer that has no driver in C."""
        columns = np.ascontiguousarray(samples.T)
        sums = np.zeros(len(samples))
        splits = iter(self.splits)
        for count, start, step in self.trees:
            leaves = np.full(len(samples), start, np.int8)
            for _ in range(count):
                feature, threshold, source, target = next(splits)
                leaves[(leaves == source) & (columns[feature] > threshold)] = target
            sums += leaves * (step / UNIT)
        return sums + self.bias

    def as_c(self, name: str) -> str:
        """Defines `static const struct trees NAME`."""
        return (
            c_array(f"struct tree {name}_trees[]", map(c_struct, self.trees))
            + c_array(f"struct split {name}_splits[]", map(c_struct, self.splits))
            + f"static const struct trees {name} = {{\n"
            + f"\t{name}_trees, {name}_splits, {len(self.trees)}, {self.bias:.5f}F}};\n"
        )

    def as_bytes(self) -> bytes:
        """The two counts, the bias and the two tables, as they lie in memory."""
        return (
            struct.pack("=IIf", len(self.trees), len(self.splits), self.bias)
            + b"".join(struct.pack("=Bbh", *tree) for tree in self.trees)
            + b"".join(struct.pack("=BBbb", *split) for split in self.splits)
        )


def c_struct(members: tuple[int, ...]) -> str:
    return "{" + ",".join(map(str, members)) + "},"


def c_array(declaration: str, items: Iterable[str]) -> str:
    lines = "\n".join(textwrap.wrap(" ".join(items), 80, break_on_hyphens=False))
    return f"static const {declaration} = {{\n{lines}\n}};\n"


def leaves_of(node: Node) -> list[Node]:
    if "leaf_value" in node:
        return [node]
    return leaves_of(node["left_child"]) + leaves_of(node["right_child"])


def add_splits(node: Node, splits: list[tuple[int, int, int, int]]) -> None:
    if "leaf_value" in node:
        return
    left, right = node["left_child"], node["right_child"]
    source, target = leaves_of(left)[0]["level"], leaves_of(right)[0]["level"]
    splits.append((node["split_feature"], int(node["threshold"]), source, target))
    add_splits(left, splits)
    add_splits(right, splits)


def convert(booster: lightgbm.Booster) -> Trees:
    """Rounds each tree's leaves to distinct bytes; the busiest leaves choose first."""
    result = Trees([], [], 0.0)
    for entry in booster.dump_model()["tree_info"]:
        root = entry["tree_structure"]
        leaves = leaves_of(root)
        values = [leaf["leaf_value"] for leaf in leaves]
        middle = (max(values) + min(values)) / 2
        step = int((max(values) - middle) * UNIT / 127) + 1
        free = set(range(-128, 128))
        for leaf in sorted(leaves, key=lambda leaf: -int(leaf.get("leaf_count", 0))):
            exact = (leaf["leaf_value"] - middle) * UNIT / step
            leaf["level"] = min((abs(level - exact), level) for level in free)[1]
            free.remove(leaf["level"])
        result.bias += middle
        result.trees.append((len(leaves) - 1, leaves[0]["level"], step))
        add_splits(root, result.splits)
    return result


def fit(
    samples: Bytes, labels: Floats, weights: Floats | None, rounds: int, **settings: Any
) -> Trees:
    """Labels are from 0 to 1, and the sum is their log-odds. `settings` are LightGBM's."""
    settings = {"objective": "cross_entropy", "use_missing": False, **REPEATABLE, **settings}
    data = lightgbm.Dataset(samples.astype(np.float32), labels, weight=weights)
    return convert(lightgbm.train(settings, data, rounds))
