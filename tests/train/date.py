"""Fits the trees that choose a page's date, and writes lib/date/model.inc.

First prints scores that are cross-validated by site. Run it from the project's root, after
`make test-programs`, with tests/quality in PYTHONPATH.
"""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import corpus
import trees
from corpus import Record

MODEL = Path("lib/date/model.inc")
LABELLED = ("dates", "mixed", "world")
UNLABELLED = ("blogs", "asia")
THRESHOLD = -1.0
ROUNDS = 160
SETTINGS = {
    "learning_rate": 0.06,
    "num_leaves": 14,
    "min_data_in_leaf": 20,
    "feature_fraction": 0.4,
    "lambda_l2": 2.0,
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

    @property
    def fold(self) -> int:
        return corpus.fold_of(address_of(self.record))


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


def fit(pages: list[Page]) -> trees.Trees:
    """Dates that count from now cannot be right in a saved page, so they teach nothing."""
    samples, labels, weights = [], [], []
    for page in pages:
        mentions = page.record["mentions"]
        right = [mention["date"][:10] == page.day for mention in mentions]
        if page.day and not any(right):
            continue
        for mention, row, label in zip(mentions, page.features, right, strict=True):
            if not mention["from_now"]:
                samples.append(row)
                labels.append(float(label))
                weights.append(page.weight / right.count(label) ** 0.5)
    return trees.fit(np.array(samples), np.array(labels), np.array(weights), ROUNDS, **SETTINGS)


def score_by_folds(pages: list[Page]) -> list[trees.Floats]:
    """Each page's scores, from trees that saw no page of its site."""
    scores = [np.zeros(0)] * len(pages)
    for fold in range(corpus.FOLDS):
        model = fit([page for page in pages if page.fold != fold])
        held = [i for i, page in enumerate(pages) if page.fold == fold and len(page.features)]
        sums = model.score(np.vstack([pages[i].features for i in held]))
        ends = np.cumsum([len(pages[i].features) for i in held])
        for i, part in zip(held, np.split(sums, ends[:-1]), strict=True):
            scores[i] = part
    return scores


def answer(page: Page, scores: trees.Floats, threshold: float) -> str | None:
    """As lib/date/page.c chooses."""
    if len(scores) and (page.record["declares"] or scores.max() >= threshold):
        date: str = page.record["mentions"][scores.argmax()]["date"]
        return date[:10]
    return "a month" if page.record["has_month"] else None


def report(pages: list[Page], scores: list[trees.Floats], threshold: float) -> str:
    parts = []
    for name in (*LABELLED, "undated"):
        right = [
            answer(page, score, threshold) == page.day
            for page, score in zip(pages, scores, strict=True)
            if page.name == name
        ]
        share = sum(right) / len(right)
        parts.append(f"invented {1 - share:.3f}" if name == "undated" else f"{name} {share:.3f}")
    return ", ".join(parts)


def main() -> None:
    pages = read_pages()
    print("cross-validated:", report(pages, score_by_folds(pages), THRESHOLD))
    MODEL.write_text(
        "/* Written by tests/train/date.py. */\n"
        '#include "model/trees.h"\n\n'
        "/* The least log-odds at which a page that declares no date gets one. */\n"
        f"#define DATE_THRESHOLD ({THRESHOLD}F)\n\n" + fit(pages).as_c("date_model")
    )


if __name__ == "__main__":
    main()
