"""Scores keywords against the publishers' tags, on sites that the word list never saw."""

import json
import re
from pathlib import Path
from statistics import fmean

from corpus import BUILD, Record, fold_of, pipe, unpack

SETS = ("world", "blogs", "mixed", "older", "bylines", "asia", "china", "web")
HELD_OUT_FOLD = 0
TOP = 5


def plain(tag: str) -> str:
    return " ".join(re.findall(r"\w+", tag.lower()))


def f1(page: Record) -> float:
    tags = set(map(plain, page["tags"]))
    given = {plain(keyword["word"]) for keyword in page["keywords"]}
    return 2 * len(tags & given) / (len(tags) + len(given))


def score(name: str, *options: str) -> list[float]:
    keywords: list[str | Path] = [BUILD / "bin/wash-keywords", "--top", str(TOP), *options]
    pages = map(json.loads, pipe(unpack(name), [BUILD / "bin/wash-density"], keywords))
    return [
        f1(page)
        for page in pages
        if page.get("tags")
        and "keywords" in page
        and fold_of(page.get("url") or "") == HELD_OUT_FOLD
    ]


if __name__ == "__main__":
    print(f"The first {TOP} keywords against the publisher's tags: mean F1, on held-out sites")
    for label, options in (("plain counts", ()), ("--phrases", ("--phrases",))):
        scores = [value for name in SETS for value in score(name, *options)]
        print(f"{label:20} {fmean(scores):.4f}  {len(scores)} pages")
