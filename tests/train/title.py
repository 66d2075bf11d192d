"""Trains lib/extract/title/title_model.inc, and prints its scores cross-validated by site."""

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

import numpy as np
from article import TRAFILATURA_TITLES, same_title
from corpus import BUILD, FOLDS, fold_of, output
from trees import Bytes, Floats, Trees, fit

MODEL = Path("lib/extract/title/title_model.inc")
# News and blogs matter most, and are the smaller sets.
WEIGHTS = {"world": 5.0, "mixed": 1.0, "blogs": 2.0}


@dataclass
class Page:
    set_name: str
    fold: int
    features: Bytes
    labels: Floats


def load(name: str) -> list[Page]:
    pages = []
    for record in map(json.loads, output(name, BUILD / "tools" / "title-candidates")):
        if title := record["gold"].get("title"):
            candidates = record["candidates"]
            features = np.array([item["features"] for item in candidates], np.uint8)
            labels = np.array([same_title(item["text"], title) for item in candidates], float)
            pages.append(Page(name, fold_of(record.get("url", "")), features, labels))
    return pages


def train(pages: list[Page]) -> Trees:
    """A page's candidates compete: the loss is that of a softmax over them."""
    usable = [page for page in pages if page.labels.any()]
    counts = [len(page.labels) for page in usable]
    starts = np.cumsum([0, *counts[:-1]])
    wanted = np.concatenate([page.labels / page.labels.sum() for page in usable])
    weights = np.repeat([WEIGHTS[page.set_name] for page in usable], counts)

    def derivatives(scores: Floats, _: object) -> tuple[Floats, Floats]:
        odds = np.exp(scores)
        chances = odds / np.repeat(np.add.reduceat(odds, starts), counts)
        return (chances - wanted) * weights, chances * (1 - chances) * weights

    return fit(
        np.concatenate([page.features for page in usable]),
        wanted,
        None,
        rounds=150,
        objective=derivatives,
        extra_trees=True,
        learning_rate=0.15,
        num_leaves=12,
        min_data_in_leaf=30,
        feature_fraction=0.5,
        lambda_l2=10,
    )


def rights(model: Trees, pages: list[Page]) -> list[float]:
    scores = model.score(np.concatenate([page.features for page in pages if len(page.labels)]))
    parts = np.split(scores, np.cumsum([len(page.labels) for page in pages]))
    pairs = zip(pages, parts, strict=False)
    return [page.labels[part.argmax()] if len(part) else 0.0 for page, part in pairs]


def main() -> None:
    pages = [page for name in WEIGHTS for page in load(name)]
    results: dict[str, list[float]] = {name: [] for name in WEIGHTS}
    for fold in range(FOLDS):
        model = train([page for page in pages if page.fold != fold])
        unseen = [page for page in pages if page.fold == fold]
        for page, right in zip(unseen, rights(model, unseen), strict=True):
            results[page.set_name].append(right)
    print("Titles, cross-validated by site")
    for name, peer in TRAFILATURA_TITLES.items():
        print(f"{name:8} {fmean(results[name]):.3f}  trafilatura {peer:.3f}")
    heading = "/* Written by tests/train/title.py. */\n"
    MODEL.write_text(heading + train(pages).as_c("title_model"))


if __name__ == "__main__":
    main()
