"""Scores the text of wash-density on the labelled pages, beside its peers."""

import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from statistics import fmean

from corpus import Record, run

SETS = ("world", "mixed", "blogs", "asia", "older", "web", "china", "threads")
IDEOGRAPHS = "\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff"
WORD = re.compile(r"\w+")
TOKEN = re.compile(rf"[{IDEOGRAPHS}]|[^\W{IDEOGRAPHS}]+")
Measure = Callable[[Sequence[Record]], float]


def tokens(text: str) -> list[str]:
    """Words in lower case; a Chinese or Japanese character counts as one."""
    return TOKEN.findall(text.lower())


def f1(precision: float, recall: float) -> float:
    return 2 * precision * recall / (precision + recall) if precision + recall else 0.0


def overlap(found: Sequence[Hashable], wanted: Sequence[Hashable]) -> tuple[float, float]:
    """The precision and recall of one bag against another."""
    if not found or not wanted:
        return (0.0, 0.0) if found or wanted else (1.0, 1.0)
    shared = (Counter(found) & Counter(wanted)).total()
    return shared / len(found), shared / len(wanted)


def texts(page: Record) -> tuple[str, str]:
    return page.get("text", ""), page["gold"].get("text", "")


def word_f1(pages: Sequence[Record]) -> float:
    def of_page(page: Record) -> float:
        if "word_f1" not in page:
            page["word_f1"] = f1(*overlap(*(WORD.findall(text.lower()) for text in texts(page))))
        return float(page["word_f1"])

    return fmean(map(of_page, pages))


def runs(text: str) -> list[tuple[str, ...]]:
    words = tokens(text)
    if len(words) < 4:
        return [tuple(words)] if words else []
    return list(zip(words, words[1:], words[2:], words[3:], strict=False))


def run_f1(pages: Sequence[Record]) -> float:
    pairs = [overlap(*map(runs, texts(page))) for page in pages]
    return f1(fmean(pair[0] for pair in pairs), fmean(pair[1] for pair in pairs))


def snippet_f1(pages: Sequence[Record]) -> float:
    hits: Counter[tuple[str, bool]] = Counter()
    for page in pages:
        text = " ".join(page.get("text", "").split())
        for side in ("with", "without"):
            for snippet in page["gold"].get(side, []):
                hits[side, " ".join(snippet.split()) in text] += 1
    right = 2 * hits["with", True]
    return right / (right + hits["with", False] + hits["without", True] or 1)


# A set, a type of page in it, the measure, and the best peer's score where it is known.
ROWS: list[tuple[str, str | None, Measure, str]] = [
    ("world", None, run_f1, "trafilatura 0.952"),
    ("mixed", None, word_f1, "rs-trafilatura 0.859, trafilatura 0.817"),
    ("mixed", "article", word_f1, "best peer 0.932"),
    ("mixed", "documentation", word_f1, ""),
    ("mixed", "forum", word_f1, ""),
    ("mixed", "service", word_f1, ""),
    ("mixed", "product", word_f1, ""),
    ("mixed", "listing", word_f1, ""),
    ("mixed", "collection", word_f1, ""),
    ("blogs", None, snippet_f1, "trafilatura 0.925"),
    ("asia", "article", run_f1, "magic-html 0.928"),
    ("asia", "forum", run_f1, "magic-html 0.791"),
    ("older", None, run_f1, ""),
    ("web", None, run_f1, ""),
    ("china", None, run_f1, ""),
    ("threads", None, run_f1, ""),
]


def print_scores(sets: dict[str, list[Record]]) -> None:
    """Each record has our `text` and its `gold`."""
    for name, kind, measure, peers in ROWS:
        pages = [page for page in sets[name] if kind in (None, page["gold"].get("type"))]
        label = f"{name} {kind or ''}"
        print(f"{label:20} {measure.__name__:10} {measure(pages):.4f}  {peers}".rstrip())


if __name__ == "__main__":
    print("Text, on the pages that the model was trained on; `make train` cross-validates.")
    print_scores({name: run(name, "wash-density") for name in SETS})
