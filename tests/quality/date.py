"""Scores wash-date on the labelled pages, beside htmldate.

The trees were fitted to these pages: tests/train/date.py prints the cross-validated scores.
"""

from datetime import datetime
from statistics import fmean

from corpus import Record, run

HTMLDATE = {"dates": 0.906, "mixed": 0.833, "world": 0.971, "invented": 0.96}


def is_undated(record: Record) -> bool:
    return (
        not record["gold"].get("published")
        and record["gold"]["type"] != "forum"
        and "datePublished" not in record["html"]
        and "published_time" not in record["html"]
    )


def minute_of(text: str) -> float | None:
    """Only a time with a zone has one."""
    if "T" not in text:
        return None
    moment = datetime.fromisoformat(text)
    return moment.timestamp() // 60 if moment.tzinfo else None


def main() -> None:
    scores = {}
    for name in ("dates", "mixed", "world"):
        records = run(name, "wash-date")
        pairs = [
            (record.get("published", ""), label)
            for record in records
            if (label := record["gold"].get("published"))
        ]
        scores[name] = fmean(ours[:10] == label[:10] for ours, label in pairs)
        if name == "mixed":
            scores["invented"] = fmean("published" in r for r in records if is_undated(r))
        if name == "world":
            scores["right minute"] = fmean(
                minute_of(ours) == minute_of(label) for ours, label in pairs if minute_of(label)
            )
    for name, score in scores.items():
        peer = f"  htmldate {HTMLDATE[name]:.3f}" if name in HTMLDATE else ""
        print(f"date, {name:12}  wash {score:.3f}{peer}")


if __name__ == "__main__":
    main()
