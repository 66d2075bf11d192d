"""Scores `page_type` on the labelled pages."""

from collections.abc import Sequence
from statistics import fmean

from corpus import Record, run

# In the order of `enum page_type`.
TYPES = ("article", "forum", "product", "listing", "documentation", "other", "wall")
RENAMED = {"collection": "listing", "service": "other"}
NEWS = ("world", "older")


def gold_type(gold: Record) -> str:
    label = str(gold.get("type", "article"))
    return RENAMED.get(label, label)


def accuracy(pages: Sequence[Record]) -> float:
    return fmean(page["page_type"] == gold_type(page["gold"]) for page in pages)


def wall_share(pages: Sequence[Record]) -> float:
    return fmean(page["page_type"] == "wall" for page in pages)


def print_scores(sets: dict[str, list[Record]]) -> None:
    news = [page for name in NEWS for page in sets[name]]
    articles = sets["blogs"] + [p for p in sets["mixed"] if gold_type(p["gold"]) == "article"]
    print(f"page_type, mixed             {accuracy(sets['mixed']):.4f}  web-page-classifier 0.87")
    print(f"logins called walls          {wall_share(sets['logins']):.4f}")
    print(f"news called walls            {wall_share(news):.4f}  of {len(news)}")
    print(f"other articles called walls  {wall_share(articles):.4f}  of {len(articles)}")


if __name__ == "__main__":
    print_scores({name: run(name, "wash-density") for name in (*NEWS, "mixed", "blogs", "logins")})
