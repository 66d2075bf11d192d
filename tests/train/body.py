"""Trains lib/extract/body/body_model.inc, and prints its scores, cross-validated by site.

Each step learns from what the step before gives on sites that it did not see.
"""

import shutil
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import text
from body_lexicon import Lexicon, make_table, table_as_c
from body_made import add_made_pages
from body_pages import FOLDER, Page, draw, read_pages, trace, write_folds
from corpus import FOLDS, Record
from numpy.typing import NDArray
from trees import Bytes, Floats, Trees, c_array, fit

OUTPUT = Path("lib/extract/body/body_model.inc")
BLOCK_TREES = {
    "num_leaves": 32,
    "min_data_in_leaf": 60,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "bin_construct_sample_cnt": 30_000,
}
FIRST = {**BLOCK_TREES, "rounds": 128, "learning_rate": 0.16, "extra_trees": True}
SECOND = {**BLOCK_TREES, "rounds": 150, "learning_rate": 0.07, "feature_fraction": 0.12}
KIND = {"rounds": 120, "learning_rate": 0.08, "num_leaves": 8, "feature_fraction": 0.3}
CONFIDENCE = {"rounds": 100, "learning_rate": 0.06, "num_leaves": 6, "min_data_in_leaf": 30}
ROWS = 250_000

# In the order of struct body_model.
PARTS = ("first", "is_article", "is_forum", "article", "forum", "other", "confidence")
# How much each set of trees learns from each sort of page.
DIETS: dict[str, dict[str, float]] = {
    "first": {"article": 1, "forum": 1, "other": 1, "bare": 0.3},
    "article": {"article": 1, "forum": 0.25, "other": 0.25, "bare": 0.5, "cut": 0.15},
    "forum": {"article": 0.05, "forum": 1, "other": 0.1},
    "other": {"article": 0.15, "forum": 0.5, "other": 1, "bare": 0.05},
    "is_article": {"article": 1, "forum": 2, "other": 1.5, "bare": 0.5, "cut": 0.15},
    "is_forum": {"forum": 1, "other": 1},
}


@dataclass
class Model:
    lexicon: NDArray[np.void]
    without: int = FOLDS  # the fold that it does not learn from; the last model sees all
    parts: dict[str, Trees] = field(default_factory=lambda: dict.fromkeys(PARTS, Trees([], [], 0)))

    def as_bytes(self) -> bytes:
        return b"".join(part.as_bytes() for part in self.parts.values()) + self.lexicon.tobytes()

    def as_c(self) -> str:
        return (
            "/* Written by `make train`. */\n"
            + c_array("struct lexicon_entry lexicon[LEXICON_SIZE]", table_as_c(self.lexicon))
            + "".join(part.as_c(name) for name, part in self.parts.items())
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


def teach(models: list[Model], part: str, samples: Samples, settings: dict[str, Any]) -> None:
    for model in models:
        model.parts[part] = samples.fit(model.without, settings)


def block_samples(pages: list[Page], traced: list[list[bytes]], part: str) -> Samples:
    asked = [
        (page, np.frombuffer(arrays[1], np.int64))
        for page, arrays in zip(pages, traced, strict=True)
    ]
    diet = DIETS[part]
    weights = np.concatenate([page.weights[rows] * diet.get(page.sort, 0) for page, rows in asked])
    features = np.frombuffer(b"".join(arrays[0] for arrays in traced), np.uint8)
    labels = np.concatenate([page.targets[rows] for page, rows in asked])
    folds = np.concatenate([np.full(len(rows), page.fold) for page, rows in asked])
    drawn, weights = draw(weights, ROWS)
    return Samples(features.reshape(len(labels), -1)[drawn], labels[drawn], weights, folds[drawn])


def kind_samples(pages: list[Page], traced: list[list[bytes]], kind: str) -> Samples:
    diet = DIETS[f"is_{kind}"]
    rows = [
        (page, arrays[2])
        for page, arrays in zip(pages, traced, strict=True)
        if arrays[2] and page.sort in diet and page.targets.any()
    ]
    return Samples(
        np.array([np.frombuffer(features, np.uint8) for _, features in rows]),
        np.array([float(page.kind == kind) for page, _ in rows]),
        np.array([float(diet[page.sort]) for page, _ in rows]),
        np.array([page.fold for page, _ in rows]),
    )


def with_text(pages: list[Page], texts: list[str]) -> list[Record]:
    return [{**page.record, "text": found} for page, found in zip(pages, texts, strict=True)]


def print_scores(pages: list[Page], texts: list[str]) -> None:
    sets: dict[str, list[Record]] = {name: [] for name in text.SETS}
    for page, record in zip(pages, with_text(pages, texts), strict=True):
        if not page.made:
            sets[page.source].append(record)
    text.print_scores(sets)


def print_density_alone(pages: list[Page], untrained: Model) -> None:
    """What the sizes of text and links are worth, once menus are out: no lexicon, one round."""
    traced = trace_unseen("density", [untrained] * FOLDS)
    samples = block_samples(pages, traced, "first")
    forests = [samples.fit(fold, FIRST) for fold in range(FOLDS)]
    news, texts = [], []
    for page, arrays in zip(pages, traced, strict=True):
        if page.source == "world" and not page.made:
            rows = np.frombuffer(arrays[1], np.int64)
            features = np.frombuffer(arrays[0], np.uint8).reshape(len(rows), -1)
            kept = rows[forests[page.fold].score(features) > 0]
            news.append(page)
            texts.append("\n".join(page.blocks[index] for index in kept))
    print(f"world, by text density alone: {text.run_f1(with_text(news, texts)):.4f}")


def choice_samples(rows: list[tuple[Page, list[bytes]]]) -> Samples:
    """Each choice is labelled with its F1."""
    scores = [
        text.f1(*text.overlap(text.tokens(arrays[0].decode()), text.tokens(page.gold_text())))
        for page, arrays in rows
    ]
    return Samples(
        np.array([np.frombuffer(arrays[1], np.uint8) for _, arrays in rows]),
        np.array(scores),
        np.array([0.3 if page.original else 1.0 for page, _ in rows]),
        np.array([page.fold for page, _ in rows]),
    )


def print_calibration(confidence: Floats, scores: Floats) -> None:
    print("Confidence  Pages  Mean   F1")
    for low, high in pairwise((0, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 1)):
        rows = (confidence > low) & (confidence <= high)
        means = f"{confidence[rows].mean():.3f}  {scores[rows].mean():.3f}"
        print(f"{low:.2f}-{high:.2f}  {rows.sum():6}  {means}")


def train_confidence(pages: list[Page], models: list[Model]) -> None:
    choices = [
        (page, arrays)
        for page, arrays in zip(pages, trace_unseen("choice", models), strict=True)
        if arrays[1] and page.source != "blogs" and (page.found or not page.original)
    ]
    samples = choice_samples(choices)
    teach(models, "confidence", samples, CONFIDENCE)
    odds = [model.parts["confidence"].score(samples.features) for model in models[:FOLDS]]
    confidence = 1 / (1 + np.exp(-np.choose(samples.folds, odds)))
    made = np.array([page.made for page, _ in choices])
    print_calibration(confidence[made == ""], samples.labels[made == ""])
    walls = confidence[made == "wall"]
    print(f"Made walls and error pages below 0.5: {np.mean(walls < 0.5):.0%} of {len(walls)}")


def train(pages: list[Page]) -> list[Model]:
    """A model for each fold, and then the one that learns from all."""
    lexicon = Lexicon([page for page in pages if not page.made])
    models = [Model(lexicon.fit(fold), fold) for fold in range(FOLDS + 1)]
    teach(models, "first", block_samples(pages, trace_unseen("first", models), "first"), FIRST)
    traced = trace_unseen("second", models)
    for kind in ("article", "forum"):
        teach(models, f"is_{kind}", kind_samples(pages, traced, kind), KIND)
    for part in ("article", "forum", "other"):
        teach(models, part, block_samples(pages, traced, part), SECOND)
    return models


def main() -> None:
    pages = write_folds()
    untrained = Model(make_table({})).as_bytes()
    read_pages(pages, untrained)
    pages = add_made_pages(pages)
    read_pages(pages, untrained)
    models = train(pages)
    print(f"Text, cross-validated in {FOLDS} folds by site")
    print_scores(pages, [arrays[0].decode() for arrays in trace_unseen("choice", models)])
    print_density_alone(pages, Model(make_table({})))
    train_confidence(pages, models)
    OUTPUT.write_text(models[FOLDS].as_c())
    shutil.rmtree(FOLDER)


if __name__ == "__main__":
    main()
