"""floors.py own|corpus: fails if the shipped models score below their floors.

The floors lie a little under today's scores, by more than retraining moves them. The models were
trained on the corpus, so its scores here guard against breakage, and are no measure of accuracy.
"""

import json
import sys
from collections.abc import Iterator
from statistics import fmean

import own
from article import author_score, next_page_score, title_score
from corpus import BUILD, NOW, Record, pipe, run_records, unpack
from date import day_score, is_undated
from news import link_f1
from text import run_f1, snippet_f1, word_f1

# What is measured, its score, and its floor.
Row = tuple[str, float, float]


def run_sample(name: str, step: int, command: str, *arguments: str) -> list[Record]:
    """Takes one record in `step`, for speed, and gives it a time, so that the clock has no say."""
    sample = ["env", "LC_ALL=C", "sed", "-n", f'1~{step}s/^{{/{{"visited":"{NOW}",/p']
    return list(map(json.loads, pipe(unpack(name), sample, [BUILD / "bin" / command, *arguments])))


def left_undated(pages: list[Record]) -> float:
    return fmean("published" not in page for page in pages)


def own_rows() -> Iterator[Row]:
    pages = run_records(own.pages(), "wash-density")
    yield "text", run_f1(pages), 0.94
    yield "text of the worst page", min(run_f1([page]) for page in pages), 0.6
    yield "titles", title_score(pages), 0.84
    yield "dates", day_score(pages), 0.89
    yield "left undated", left_undated([p for p in pages if not p["gold"]["published"]]), 0.33
    yield "links", link_f1(run_records(own.links(), "wash-isnews", "--all")), 0.95


def corpus_rows() -> Iterator[Row]:
    world = run_sample("world", 1, "wash-density")
    mixed = run_sample("mixed", 4, "wash-density")
    blogs = run_sample("blogs", 2, "wash-density")
    yield "text, world", run_f1(world), 0.98
    yield "text, mixed", word_f1(mixed), 0.9
    yield "text, blogs", snippet_f1(blogs), 0.96
    yield "titles, world", title_score(world), 0.96
    yield "titles, mixed", title_score(mixed), 0.84
    yield "titles, blogs", title_score(blogs), 0.91
    yield "authors, world", author_score(world), 0.87
    yield "authors, bylines", author_score(run_sample("bylines", 1, "wash-density")), 0.78
    yield "next pages", next_page_score(run_sample("pagers", 1, "wash-density")), 0.83
    yield "dates, world", day_score(world), 0.97
    yield "dates, dates", day_score(run_sample("dates", 2, "wash-date")), 0.925
    mixed = run_sample("mixed", 4, "wash-date")
    undated = [page for page in mixed if is_undated(page["gold"], page["html"].encode())]
    yield "dates, mixed", day_score(mixed), 0.89
    yield "left undated, mixed", left_undated(undated), 0.83
    for name, floor in ("links", 0.96), ("links-world", 0.97):
        yield name, link_f1(run_sample(name, 1, "wash-isnews", "--all")), floor


def main() -> bool:
    sources = {"own": own_rows, "corpus": corpus_rows}
    if len(sys.argv) != 2 or sys.argv[1] not in sources:
        sys.exit(__doc__)
    rows = list(sources[sys.argv[1]]())
    for name, score, floor in rows:
        print(f"{name:24} {score:.3f}  floor {floor:.3f}" + "  TOO LOW" * (score < floor))
    return any(score < floor for _, score, floor in rows)


if __name__ == "__main__":
    sys.exit(main())
