"""Learns which blocks are a page's body, and how far to trust the choice.

Each step learns from what the step before gives on sites that it did not see.
"""

from dataclasses import replace
from functools import partial
from itertools import pairwise

import manuals
import numpy as np
import page_types
import text
from body_lexicon import Lexicon
from body_made import with_made_pages
from body_pages import Page, draw, manual_examples, read_pages, unsigned
from bridge import Bytes, Example, Floats, Shown, Training
from corpus import Record
from scipy.special import expit
from trees import Samples

BLOCK_TREES = {
    "num_leaves": 32,
    "min_data_in_leaf": 60,
    "lambda_l2": 30,
    "feature_fraction": 0.3,
    "max_bin": 63,
    "bin_construct_sample_cnt": 30_000,
}
FIRST = {**BLOCK_TREES, "num_trees": 128, "learning_rate": 0.16, "extra_trees": True}
SECOND = {**BLOCK_TREES, "num_trees": 150, "learning_rate": 0.07, "feature_fraction": 0.12}
TYPE = {"num_trees": 120, "learning_rate": 0.08, "num_leaves": 8, "feature_fraction": 0.3}
CONFIDENCE = {"num_trees": 100, "learning_rate": 0.06, "num_leaves": 6, "min_data_in_leaf": 30}
# How many blocks each model learns from. The time is in proportion.
ROWS = {"first": 250_000, "article": 250_000, "forum": 120_000, "other": 120_000}
ROUGH_ROWS = 60_000

# How much each model learns from each sort of page.
MIXES: dict[str, dict[str, float]] = {
    "first": {"article": 1, "forum": 1, "other": 1, "unknown": 1, "manual": 1, "bare": 0.3},
    "article": {"article": 1, "forum": 0.25, "other": 0.25, "unknown": 0.5, "manual": 0.2}
    | {"bare": 0.5, "cut": 0.15},
    "forum": {"article": 0.05, "forum": 1, "other": 0.1},
    "other": {"article": 0.15, "forum": 0.5, "other": 1, "unknown": 0.7, "manual": 0.7}
    | {"bare": 0.05},
}


def block_samples(pages: list[Page], shown: list[Shown], part: str, is_rough: bool) -> Samples:
    array = "body_first_model" if part == "first" else "body_article_model"
    asked = [(page, seen.numbers("blocks")) for page, seen in zip(pages, shown, strict=True)]
    mix = MIXES[part]
    weights = np.concatenate([page.weights[at] * mix.get(page.sort, 0) for page, at in asked])
    labels = np.concatenate([page.targets[at] for page, at in asked])
    folds = np.concatenate([np.full(len(at), page.fold) for page, at in asked])
    rows = np.vstack([seen.rows(array) for seen in shown])
    drawn, weights = draw(weights, ROUGH_ROWS if is_rough else ROWS[part])
    return Samples(rows[drawn], labels[drawn], weights / weights.mean(), folds[drawn])


def page_samples(pages: list[Page], rows: list[Bytes], labels: Floats, weights: Floats) -> Samples:
    folds = np.array([page.fold for page in pages])
    return Samples(np.vstack(rows), labels, weights / weights.mean(), folds)


def type_samples(pages: list[Page], shown: list[Shown], kind: str) -> Samples:
    """Walls are told from all else, articles from the rest, and the rest from each other."""
    array = "body_is_wall_model" if kind == "wall" else "body_is_article_model"
    settled = [] if kind == "wall" else ["wall", "unknown"]
    if kind not in ("wall", "article"):
        settled.append("article")
    used = [
        (page, seen.rows(array))
        for page, seen in zip(pages, shown, strict=True)
        if len(seen.rows(array)) and page.kind not in settled and not page.is_emptied
    ]
    return page_samples(
        [page for page, _ in used],
        [rows for _, rows in used],
        np.array([page.kind == kind for page, _ in used], float),
        np.array([page.type_worth for page, _ in used]),
    )


def f1_of(page: Page, found: str) -> float:
    return text.f1(*text.overlap(text.tokens(found), text.tokens(page.gold_text())))


def print_calibration(confidence: Floats, scores: Floats) -> None:
    print("Confidence  Pages  Mean   F1")
    for low, high in pairwise((0, 0.25, 0.5, 0.7, 0.8, 0.9, 0.95, 1)):
        rows = (confidence > low) & (confidence <= high)
        means = f"{confidence[rows].mean():.3f}  {scores[rows].mean():.3f}"
        print(f"{low:.2f}-{high:.2f}  {rows.sum():6}  {means}")


def train_confidence(training: Training, pages: list[Page], shown: list[Shown]) -> None:
    """Each choice is labelled with its F1."""
    name = "body_confidence_model"
    choices = [
        (page, seen)
        for page, seen in zip(pages, shown, strict=True)
        if len(seen.rows(name)) and page.source != "blogs" and (page.found or not page.original)
        if page.made != "front"
    ]
    samples = page_samples(
        [page for page, _ in choices],
        [seen.rows(name) for _, seen in choices],
        np.array([f1_of(page, seen.text("answer")) for page, seen in choices]),
        np.array([0.3 if page.original else 1.0 for page, _ in choices]),
    )
    training.learn(name, partial(samples.fit, CONFIDENCE))
    confidence = expit(training.score_unseen(name, samples.rows, samples.folds))
    shown_as_is = np.array([not p.made and p.kind not in ("wall", "listing") for p, _ in choices])
    print_calibration(confidence[shown_as_is], samples.labels[shown_as_is])


def print_scores(examples: list[Example], shown: list[Shown]) -> None:
    sets: dict[str, list[Record]] = {}
    for example, seen in zip(examples, shown, strict=True):
        fields = {name: seen.text(name) for name in ("title", "page_type")}
        record = {**example.record, **fields, "text": seen.text("answer")}
        sets.setdefault(example.source, []).append(record)
    print("Cross-validated by site, and by manual")
    text.print_scores(sets)
    manuals.print_scores(sets["manuals"])
    print("The same pages, less the name of their generator")
    manuals.print_scores(sets["unsigned"])
    page_types.print_scores(sets)
    for made in ("wall", "story"):
        print(f"made {made} pages called walls  {page_types.wall_share(sets[made]):.4f}")


def scored_examples(pages: list[Page]) -> list[Example]:
    real = [page.example for page in pages if not page.made and page.source != "manuals"]
    made = [replace(p.example, source=p.made) for p in pages if p.made in ("wall", "story")]
    plain = [replace(unsigned(example), source="unsigned") for example in manual_examples()]
    return real + manual_examples() + plain + made


def train(training: Training) -> None:
    pages = with_made_pages(training, read_pages(training))
    examples = [page.example for page in pages]
    training.learn("body_lexicon", Lexicon(pages).fit)

    shown = training.show("body_first", examples)
    samples = block_samples(pages, shown, "first", training.is_rough)
    training.learn("body_first_model", partial(samples.fit, FIRST))

    shown = training.show("body_second", examples)
    for kind in page_types.TYPES[:-1]:
        samples = type_samples(pages, shown, kind)
        training.learn(f"body_is_{kind}_model", partial(samples.fit, TYPE))
    for kind in ("article", "forum", "other"):
        samples = block_samples(pages, shown, kind, training.is_rough)
        training.learn(f"body_{kind}_model", partial(samples.fit, SECOND))

    shown = training.show("body_choice", examples)
    training.learn("body_is_wall_model", partial(type_samples(pages, shown, "wall").fit, TYPE))
    train_confidence(training, pages, shown)

    scored = scored_examples(pages)
    print_scores(scored, training.show("body_choice", scored))
