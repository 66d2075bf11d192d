"""Fits the weights of wash-isnews, and prints its scores, cross-validated by site.

A logistic regression is drawn toward the beliefs of lib/extract/links/signs.inc, so that a
sign which the sets seldom show keeps a sensible weight. Writes lib/extract/links/weights.inc.
"""

import json
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import corpus
import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
NEWS = Path(__file__).resolve().parents[2] / "lib" / "news"
PULL = 3.0  # toward the beliefs
STORY_WEIGHT = 1.2  # a reader would rather have a stray page than miss a story
# The manual calls these strong evidence: a short link text must not undo them.
FLOORS = {"DAY": 4.5, "MONTH": 4.4, "SLUG_4": 3.2, "SLUG_6": 4.6}
LINK_SETS = ["links", "links-world"]
# Their addresses show the sites that the link sets lack, but not all are news.
PAGE_SETS = {"world": 0.2, "asia": 0.5, "blogs": 0.02}


@dataclass
class Samples:
    signs: Floats  # all zero where a plain rule refuses the link
    labels: Flags
    weights: Floats
    folds: NDArray[np.int64]
    sets: NDArray[np.str_]


def labelled_links() -> list[corpus.Record]:
    links = [
        {**link, "set": name, "news": link["gold"]["news"], "weight": 1.0}
        for name in LINK_SETS
        for link in corpus.records(name)
    ]
    return links + [
        {"href": page["url"], "set": name, "news": True, "weight": weight}
        for name, weight in PAGE_SETS.items()
        for page in corpus.records(name)
        if page.get("url") and page["gold"].get("type") != "forum"
    ]


def load(sign_count: int) -> Samples:
    lines = "".join(json.dumps(link) + "\n" for link in labelled_links())
    tool = corpus.BUILD / "tools" / "news-signs"
    output = subprocess.check_output([tool], input=lines.encode())
    links = [json.loads(line) for line in output.splitlines()]
    return Samples(
        np.array([[link["signs"] >> i & 1 for i in range(sign_count)] for link in links], float),
        np.array([link["news"] for link in links]),
        np.array([link["weight"] * (STORY_WEIGHT if link["news"] else 1) for link in links]),
        np.array([corpus.fold_of(link["href"]) for link in links]),
        np.array([link["set"] for link in links]),
    )


def fit(samples: Samples, chosen: Flags, believed: dict[str, float]) -> Floats:
    beliefs = np.array(list(believed.values()))
    signs, labels, weights = samples.signs[chosen], samples.labels[chosen], samples.weights[chosen]

    def loss(fitted: Floats) -> tuple[float, Floats]:
        sums = signs @ fitted
        errors = np.logaddexp(0, sums) - labels * sums
        slopes = signs.T @ (weights * (1 / (1 + np.exp(-sums)) - labels))
        drift = fitted - beliefs
        return weights @ errors + PULL * drift @ drift / 2, slopes + PULL * drift

    bounds = [
        (FLOORS.get(name, 0.1), None) if belief > 0 else (None, -0.1)
        for name, belief in believed.items()
    ]
    return np.round(np.array(minimize(loss, beliefs, jac=True, bounds=bounds).x, float), 1)


def report(samples: Samples, beliefs: dict[str, float]) -> None:
    answers = np.zeros(len(samples.labels), bool)
    for fold in range(corpus.FOLDS):
        held = samples.folds == fold
        sums = samples.signs[held] @ fit(samples, ~held, beliefs)
        answers[held] = (sums > -0.05) & samples.signs[held].any(axis=1)
    for name in [*LINK_SETS, *PAGE_SETS]:
        said, truth = answers[samples.sets == name], samples.labels[samples.sets == name]
        right = (said & truth).sum()
        score = f"F1 {2 * right / (said.sum() + truth.sum()):.3f}, " if name in LINK_SETS else ""
        print(f"{name}: {score}recall {right / truth.sum():.3f}")


def main() -> None:
    signs = re.findall(r"^SIGN\((\w+), ([-.\d]+),", (NEWS / "signs.inc").read_text(), re.MULTILINE)
    beliefs = {name: float(belief) for name, belief in signs}
    samples = load(len(signs))
    report(samples, beliefs)
    weights = fit(samples, np.ones(len(samples.labels), bool), beliefs)
    (NEWS / "weights.inc").write_text(
        "/* Tenths of log-odds. Written by tests/train/news.py. */\n"
        + "".join(
            f"[SIGN_{name}] = {round(weight * 10)},\n"
            for name, weight in zip(beliefs, weights, strict=True)
        )
    )


if __name__ == "__main__":
    main()
