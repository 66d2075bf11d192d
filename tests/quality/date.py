"""Scores wash-date on the labelled pages, beside htmldate."""

from collections.abc import Sequence
from datetime import datetime
from statistics import fmean

from corpus import NOW, Record, run

SETS = ("dates", "mixed", "world")
HTMLDATE = {"dates": 0.906, "mixed": 0.833, "world": 0.971, "invented": 0.96}


def is_undated(gold: Record, page: bytes) -> bool:
    """Whether a page of `mixed` should get no date."""
    return (
        not gold.get("published")
        and gold["type"] != "forum"
        and b"datePublished" not in page
        and b"published_time" not in page
    )


def minute_of(text: str) -> float | None:
    """Only a time with a zone has one."""
    if "T" not in text:
        return None
    moment = datetime.fromisoformat(text)
    return moment.timestamp() // 60 if moment.tzinfo else None


def labelled(pages: Sequence[Record]) -> list[tuple[str, str]]:
    """Our date and the right one, where a page has a label."""
    pairs = [(page.get("published", ""), page["gold"].get("published")) for page in pages]
    return [(ours, label) for ours, label in pairs if label]


def day_score(pages: Sequence[Record]) -> float:
    return fmean(ours[:10] == label[:10] for ours, label in labelled(pages))


def minute_score(pages: Sequence[Record]) -> float:
    pairs = [(minute_of(ours), minute_of(label)) for ours, label in labelled(pages)]
    return fmean(ours == label for ours, label in pairs if label)


def print_scores(sets: dict[str, list[Record]], of_undated: Sequence[str]) -> None:
    """`of_undated` has the answer for each undated page, which should be empty."""
    scores = {name: day_score(sets[name]) for name in SETS}
    scores["invented"] = fmean(map(bool, of_undated))
    scores["right minute"] = minute_score(sets["world"])
    for name, score in scores.items():
        peer = f"  htmldate {HTMLDATE[name]:.3f}" if name in HTMLDATE else ""
        print(f"date, {name:12}  wash {score:.3f}{peer}")


def main() -> None:
    sets = {name: run(name, "wash-date", "--now", NOW) for name in SETS}
    undated = [page for page in sets["mixed"] if is_undated(page["gold"], page["html"].encode())]
    print("Dates, on the pages that the models were trained on; `make train` cross-validates.")
    print_scores(sets, [page.get("published", "") for page in undated])


if __name__ == "__main__":
    main()
