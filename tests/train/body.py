"""Trains lib/body/model.inc, and prints its scores, cross-validated by site.

Each step learns from what the step before gives on sites that it did not see.
"""

import shutil
from dataclasses import astuple, dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import text
from body_lexicon import Lexicon, make_table, table_as_c
from body_pages import FOLDER, Page, draw, read_pages, trace, write_folds
from corpus import FOLDS, Record
from numpy.typing import NDArray
from trees import Bytes, Floats, Trees, c_array, fit

OUTPUT = Path("lib/body/model.inc")
BLOCK_TREES = {
    "num_leaves": 32,
    "min_data_in_leaf": 60,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "bin_construct_sample_cnt": 30_000,
}
FIRST = {**BLOCK_TREES, "rounds": 100, "learning_rate": 0.13}
SECOND = {**BLOCK_TREES, "rounds": 150, "learning_rate": 0.06}
CONFIDENCE = {"rounds": 100, "learning_rate": 0.06, "num_leaves": 6, "min_data_in_leaf": 30}
ROWS = 150_000
SHELL_WEIGHT = 0.3


def no_trees() -> Trees:
    return Trees([], [], 0.0)


@dataclass
class Model:
    lexicon: NDArray[np.void]
    without: int = FOLDS  # the fold that it does not learn from; the last model sees all
    first: Trees = field(default_factory=no_trees)
    second: Trees = field(default_factory=no_trees)
    confidence: Trees = field(default_factory=no_trees)

    def as_bytes(self) -> bytes:
        trees = self.first, self.second, self.confidence
        return b"".join(part.as_bytes() for part in trees) + self.lexicon.tobytes()

    def as_c(self) -> str:
        return (
            "/* Written by `make train`. */\n"
            + c_array("struct lexicon_entry lexicon[LEXICON_SIZE]", table_as_c(self.lexicon))
            + self.first.as_c("first")
            + self.second.as_c("second")
            + self.confidence.as_c("confidence")
        )


@dataclass
class Samples:
    features: Bytes
    labels: Floats
    weights: Floats
    folds: NDArray[np.int64]

    def fit(self, without: int, settings: dict[str, Any]) -> Trees:
        rows = self.folds != without
        weights = self.weights[rows] / self.weights.mean()
        return fit(self.features[rows], self.labels[rows], weights, **settings)


def trace_unseen(stage: str, models: list[Model]) -> list[list[bytes]]:
    return trace(stage, [model.as_bytes() for model in models[:FOLDS]])


def block_features(pages: list[Page], traced: list[list[bytes]]) -> Bytes:
    count = sum(len(page.blocks) for page in pages)
    return np.frombuffer(b"".join(arrays[0] for arrays in traced), np.uint8).reshape(count, -1)


def block_samples(pages: list[Page], traced: list[list[bytes]]) -> Samples:
    """A second array says which blocks the stage is asked about."""
    weights = np.concatenate([page.weights for page in pages])
    if len(traced[0]) > 1:
        weights *= np.frombuffer(b"".join(arrays[1] for arrays in traced), np.int64)
    rows, weights = draw(weights, ROWS)
    labels = np.concatenate([page.targets for page in pages])
    folds = np.repeat([page.fold for page in pages], [len(page.blocks) for page in pages])
    return Samples(block_features(pages, traced)[rows], labels[rows], weights, folds[rows])


def with_text(pages: list[Page], texts: list[str]) -> list[Record]:
    return [{**page.record, "text": found} for page, found in zip(pages, texts, strict=True)]


def print_scores(pages: list[Page], texts: list[str]) -> None:
    sets: dict[str, list[Record]] = {name: [] for name in text.SETS}
    for page, record in zip(pages, with_text(pages, texts), strict=True):
        sets[page.source].append(record)
    text.print_scores(sets)


def print_density_alone(pages: list[Page], models: list[Model]) -> None:
    """What sizes of text and links are worth, with no names, words or second look."""
    traced = trace_unseen("density", models)
    samples = block_samples(pages, traced)
    forests = [samples.fit(fold, FIRST) for fold in range(FOLDS)]
    news = [(page, arrays) for page, arrays in zip(pages, traced, strict=True) if page.source == "world"]
    texts = []
    for page, arrays in news:
        odds = forests[page.fold].score(block_features([page], [arrays]))
        texts.append("\n".join(page.blocks[index] for index in np.flatnonzero(odds > 0)))
    score = text.run_f1(with_text([page for page, _ in news], texts))
    print(f"world, by text density alone: {score:.4f}")


def choice_samples(pages: list[Page], traced: list[list[bytes]]) -> Samples:
    """The F1 of each choice that the trees are asked about, where the gold can tell it."""
    rows = [
        (page, arrays)
        for page, arrays in zip(pages, traced, strict=True)
        if arrays[1] and "text" in page.record["gold"]
    ]
    found = with_text([page for page, _ in rows], [arrays[0].decode() for _, arrays in rows])
    return Samples(
        np.array([np.frombuffer(arrays[1], np.uint8) for _, arrays in rows]),
        np.array([text.f1(*text.overlap(*map(text.tokens, text.texts(r)))) for r in found]),
        np.ones(len(rows)),
        np.array([page.fold for page, _ in rows]),
    )


def print_calibration(name: str, samples: Samples, models: list[Model]) -> None:
    odds = np.choose(samples.folds, [m.confidence.score(samples.features) for m in models[:FOLDS]])
    confidence = 1 / (1 + np.exp(-odds))
    print(f"{name}\nconfidence  pages  mean   F1")
    for low, high in pairwise((0, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 1)):
        rows = (confidence > low) & (confidence <= high)
        if rows.any():
            means = f"{confidence[rows].mean():.3f}  {samples.labels[rows].mean():.3f}"
            print(f"{low:.2f}-{high:.2f}  {rows.sum():6}  {means}")


def train_confidence(pages: list[Page], models: list[Model]) -> None:
    """The corpus has few walls and empty shells, so pages with their body cut out stand in."""
    whole = choice_samples(pages, trace_unseen("choice", models))
    shells = choice_samples(pages, trace_unseen("shell", models))
    shells.weights *= SHELL_WEIGHT
    both = Samples(*map(np.concatenate, zip(astuple(whole), astuple(shells), strict=True)))
    for model in models:
        model.confidence = both.fit(model.without, CONFIDENCE)
    print_calibration("Pages as they are", whole, models)
    print_calibration("Pages without their body, of which something was still kept", shells, models)


def train(pages: list[Page]) -> list[Model]:
    """A model for each fold, and then the one that learns from all."""
    lexicon = Lexicon(pages)
    models = [Model(lexicon.fit(fold), fold) for fold in range(FOLDS + 1)]
    for stage, settings in (("first", FIRST), ("second", SECOND)):
        samples = block_samples(pages, trace_unseen(stage, models))
        for model in models:
            setattr(model, stage, samples.fit(model.without, settings))
    return models


def main() -> None:
    pages = write_folds()
    read_pages(pages, Model(make_table({})).as_bytes())
    models = train(pages)
    print(f"Text, cross-validated in {FOLDS} folds by site")
    print_scores(pages, [arrays[0].decode() for arrays in trace_unseen("choice", models)])
    print_density_alone(pages, models)
    train_confidence(pages, models)
    OUTPUT.write_text(models[FOLDS].as_c())
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
