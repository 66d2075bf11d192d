"""Learns which mention of a date is the page's own, and whether the page has one at all."""

from dataclasses import dataclass
from functools import partial

import date
import numpy as np
from bridge import Bytes, Example, Shown, Training, answered, load
from trees import Samples, Trees

UNLABELLED = ("blogs", "asia")
SHARED = {"extra_trees": True, "lambda_l2": 2.0}
CHOOSER = SHARED | {
    "num_trees": 250,
    "learning_rate": 0.08,
    "num_leaves": 12,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.7,
}
GATE = SHARED | {
    "num_trees": 200,
    "learning_rate": 0.06,
    "num_leaves": 8,
    "min_data_in_leaf": 8,
    "feature_fraction": 0.4,
}


@dataclass
class Page:
    fold: int
    mentions: Shown
    day: str | None
    weight: float = 1.0

    @property
    def rows(self) -> Bytes:
        return self.mentions.rows("date_chooser_model")


def days_of(mentions: Shown) -> list[str]:
    return [text[:10] for text in mentions.texts("dates")]


def declares(mentions: Shown) -> bool:
    return bool(mentions.flags("declares")[0])


def day_of(example: Example, mentions: Shown) -> str | None:
    """Where a set has no labels, the day that a page's metadata gives stands in for one."""
    if example.source not in UNLABELLED:
        return str(example.gold.get("published") or "")[:10] or None
    named = zip(days_of(mentions), mentions.texts("names"), strict=True)
    days = {day for day, name in named if "publish" in name.lower()}
    return days.pop() if declares(mentions) and len(days) == 1 else None


def is_undated(example: Example) -> bool:
    return example.source == "mixed" and date.is_undated(example.gold, example.line)


def read_pages(training: Training, examples: list[Example]) -> list[Page]:
    """Pages with metadata also serve without it, to teach what bylines look like."""
    pages, seen = [], set()
    views = training.show("date", examples), training.show("bare_date", examples)
    for example, whole, bare in zip(examples, *views, strict=True):
        day, url = day_of(example, whole), example.record.get("url") or example.record["id"]
        if (day and example.source not in UNLABELLED) or is_undated(example):
            pages.append(Page(example.fold, whole, day))
        if declares(whole) and day in days_of(bare) and url not in seen:
            pages.append(Page(example.fold, bare, day, 0.5))
        seen.add(url)
    return pages


def mention_samples(pages: list[Page]) -> Samples:
    """Dates that count from now cannot be right in a saved page, so they teach nothing."""
    parts = []
    for page in pages:
        right = np.array([day == page.day for day in days_of(page.mentions)], bool)
        if (right & page.mentions.flags("eligible")).any():
            used = ~page.mentions.flags("from_now")
            weights = page.weight / np.sqrt(np.where(right, right.sum(), (~right).sum()))[used]
            folds = np.full(used.sum(), page.fold)
            parts.append(Samples(page.rows[used], right[used].astype(float), weights, folds))
    return Samples.join(parts)


def fit_gate(training: Training, pages: list[Page], without: int) -> Trees:
    """It learns from the mention that the chooser likes best in each page."""
    pages = [
        page
        for page in pages
        if page.fold != without
        and not declares(page.mentions)
        and page.mentions.flags("eligible").any()
    ]
    scores = training.score("date_chooser_model", without, np.vstack([p.rows for p in pages]))
    ends = np.cumsum([len(page.rows) for page in pages])
    rows = [
        page.rows[np.where(page.mentions.flags("eligible"), own, -np.inf).argmax()]
        for page, own in zip(pages, np.split(scores, ends[:-1]), strict=True)
    ]
    labels = np.array([float(bool(page.day)) for page in pages])
    weights = np.array([page.weight for page in pages])
    folds = np.array([page.fold for page in pages])
    return Samples(np.array(rows), labels, weights, folds).fit(GATE, without)


def train(training: Training) -> None:
    pages = read_pages(training, load(*date.SETS, *UNLABELLED))
    training.learn("date_chooser_model", partial(mention_samples(pages).fit, CHOOSER))
    training.learn("date_gate_model", partial(fit_gate, training, pages))
    examples = load(*date.SETS)
    dates = [shown.text("answer") for shown in training.show("date", examples)]
    undated = [found for example, found in zip(examples, dates, strict=True) if is_undated(example)]
    print("Dates, cross-validated by site")
    date.print_scores(answered(examples, "published", dates), undated)
