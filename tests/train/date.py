"""Fits the trees that choose a page's date, and writes lib/extract/published/date_model.inc.

First prints scores that are cross-validated by site. Run it from the project's root, after
`make test-programs`, with tests/quality in PYTHONPATH.
"""

import json
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

import corpus
import numpy as np
import trees
from corpus import Record

MODEL = Path("lib/extract/published/date_model.inc")
LABELLED = ("dates", "mixed", "world")
UNLABELLED = ("blogs", "asia")
CHOICE_WEIGHT = 0.4
THRESHOLD = -1.3
SHARED = {"extra_trees": True, "lambda_l2": 2.0}
CHOOSER = {
    "rounds": 250,
    "learning_rate": 0.08,
    "num_leaves": 12,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.7,
}
GATE = {
    "rounds": 200,
    "learning_rate": 0.06,
    "num_leaves": 8,
    "min_data_in_leaf": 8,
    "feature_fraction": 0.4,
}


def address_of(record: Record) -> str:
    return str(record.get("url") or record["id"])


@dataclass
class Page:
    name: str  # of its set, or of the way in which it was derived
    record: Record
    day: str | None
    features: trees.Bytes
    weight: float = 1.0
    answer: str | None = None
    evidence: float = 0.0

    @property
    def fold(self) -> int:
        return corpus.fold_of(address_of(self.record))


@dataclass
class Choice:
    page: Page
    index: int
    score: float


def mentions_of(name: str, *options: str) -> list[Record]:
    tool = corpus.BUILD / "tools" / "date-mentions"
    return [json.loads(line) for line in corpus.output(name, tool, *options)]


def page_of(name: str, record: Record, day: str | None, weight: float = 1.0) -> Page:
    rows = [list(bytes.fromhex(mention["features"])) for mention in record["mentions"]]
    return Page(name, record, day, np.array(rows, np.uint8), weight)


def labelled_day(record: Record) -> str | None:
    published: str = record["gold"].get("published") or ""
    return published[:10] or None


def declared_day(record: Record) -> str | None:
    """The day that a page's metadata gives, which stands in for a label."""
    days = {m["date"][:10] for m in record["mentions"] if "publish" in m["text"].lower()}
    return days.pop() if record["declares"] and len(days) == 1 else None


def read_pages() -> list[Page]:
    """Pages with metadata also serve without it, to teach what bylines look like."""
    pages = []
    seen = set()
    for name in LABELLED + UNLABELLED:
        for record, bare in zip(mentions_of(name), mentions_of(name, "--bare"), strict=True):
            day = labelled_day(record) if name in LABELLED else declared_day(record)
            if name in LABELLED and day:
                pages.append(page_of(name, record, day))
            elif name == "mixed" and record["gold"]["type"] != "forum" and not record["marked"]:
                pages.append(page_of("undated", record, None))
            shown = {mention["date"][:10] for mention in bare["mentions"]}
            if record["declares"] and day in shown and address_of(record) not in seen:
                pages.append(page_of("bare", bare, day, 0.5))
            seen.add(address_of(record))
    return pages


def fit_chooser(pages: list[Page]) -> trees.Trees:
    """Dates that count from now cannot be right in a saved page, so they teach nothing."""
    samples, labels, weights = [], [], []
    for page in pages:
        mentions = page.record["mentions"]
        right = [mention["date"][:10] == page.day for mention in mentions]
        if not any(m["eligible"] and label for m, label in zip(mentions, right, strict=True)):
            continue
        for mention, row, label in zip(mentions, page.features, right, strict=True):
            if not mention["from_now"]:
                samples.append(row)
                labels.append(float(label))
                weights.append(page.weight / right.count(label) ** 0.5)
    settings: dict[str, Any] = SHARED | CHOOSER
    return trees.fit(np.array(samples), np.array(labels), np.array(weights), **settings)


def choose(chooser: trees.Trees, pages: list[Page]) -> list[Choice]:
    """The likeliest mention of each page that has an eligible one."""
    pages = [page for page in pages if any(m["eligible"] for m in page.record["mentions"])]
    sums = chooser.score(np.vstack([page.features for page in pages]))
    ends = np.cumsum([len(page.features) for page in pages])
    choices = []
    for page, scores in zip(pages, np.split(sums, ends[:-1]), strict=True):
        scores = np.where([m["eligible"] for m in page.record["mentions"]], scores, -np.inf)
        choices.append(Choice(page, int(scores.argmax()), scores.max()))
    return choices


def rows_of(choices: list[Choice]) -> trees.Bytes:
    return np.array([choice.page.features[choice.index] for choice in choices])


def fit(pages: list[Page]) -> tuple[trees.Trees, trees.Trees]:
    """The chooser picks a mention. The gate tells from it whether the page has a date."""
    chooser = fit_chooser(pages)
    choices = choose(chooser, [page for page in pages if not page.record["declares"]])
    labels = np.array([float(bool(choice.page.day)) for choice in choices])
    weights = np.array([choice.page.weight for choice in choices])
    settings: dict[str, Any] = SHARED | GATE
    return chooser, trees.fit(rows_of(choices), labels, weights, **settings)


def answer_by_folds(pages: list[Page]) -> None:
    """Answers as lib/extract/published/page_dates.c does, with trees that saw no page of the same site."""
    for fold in range(corpus.FOLDS):
        chooser, gate = fit([page for page in pages if page.fold != fold])
        choices = choose(chooser, [page for page in pages if page.fold == fold])
        for choice, dated in zip(choices, gate.score(rows_of(choices)), strict=True):
            page = choice.page
            page.answer = page.record["mentions"][choice.index]["date"][:10]
            page.evidence = dated + CHOICE_WEIGHT * choice.score


def is_right(page: Page, threshold: float) -> bool:
    if page.answer and (page.record["declares"] or page.evidence >= threshold):
        return page.answer == page.day
    return not page.day and not page.record["has_month"]


def report(pages: list[Page], threshold: float) -> str:
    shares = {
        name: fmean(is_right(page, threshold) for page in pages if page.name == name)
        for name in (*LABELLED, "undated")
    }
    shares["invented"] = 1 - shares.pop("undated")
    return ", ".join(f"{name} {share:.3f}" for name, share in shares.items())


def main() -> None:
    pages = read_pages()
    answer_by_folds(pages)
    print("cross-validated:", report(pages, THRESHOLD))
    chooser, gate = fit(pages)
    MODEL.write_text(
        "/* Written by tests/train/date.py. */\n"
        '#include "extract/model/trees.h"\n\n'
        f"#define DATE_CHOICE_WEIGHT {CHOICE_WEIGHT}F\n"
        f"#define DATE_THRESHOLD ({THRESHOLD}F)\n\n"
        + chooser.as_c("date_chooser")
        + gate.as_c("date_gate")
    )


if __name__ == "__main__":
    main()
