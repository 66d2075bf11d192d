"""The post F1 of wash-density --posts, and how many of the posts have the right author and date.

A labelled post is found if some record's text has a word F1 of 0.7 with it. The rules were shaped
on the forums of two folds, and on those of `mixed` and `asia` that are not in the other three.
"""

import json
import re
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from statistics import fmean
from urllib.parse import unquote

from corpus import BUILD, Record, fold_of, lines, run

MARK = 0.7
TUNED_FOLDS = 0, 1


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def likeness(a: Counter[str], b: Counter[str]) -> float:
    return 2 * (a & b).total() / (a.total() + b.total()) if a or b else 1


def pairs(records: list[Record], labels: list[Record]) -> Iterator[tuple[Record, Record]]:
    """Each label that is found, with its record. No record serves twice."""
    left = {i: words(record["text"]) for i, record in enumerate(records)}
    for label in labels:
        wanted = words(label["text"])
        scores = {i: likeness(got, wanted) for i, got in left.items()}
        best = max(scores, key=scores.__getitem__, default=None)
        if best is not None and scores[best] >= MARK:
            del left[best]
            yield records[best], label


def letters(text: str) -> str:
    return re.sub(r"[\W_]", "", unquote(text).lower())


def author_is_right(record: Record, label: Record, html: str) -> bool:
    """The label is a name, or the URL of a profile, whose link then shows the name."""
    user, author = str(label["user"]), letters(record.get("author", ""))
    link = re.escape(user).replace(r"\&", "&(?:amp;)?") + r"""["'][^>]*>(.{0,300}?)</a>"""
    names = {letters(re.sub("<[^>]*>", "", name)) for name in re.findall(link, html, re.DOTALL)}
    return bool(author) and (author in names or author in letters(user))


def labelled_days(pages: list[Record]) -> dict[str, str]:
    """The labels are dates as shown. Only those with a year are scored, as wash-date reads them."""
    given = "".join(
        json.dumps({"date": post["date"], "label": post["date"], "source": page["url"]}) + "\n"
        for page in pages
        for post in page["gold"]["posts"]
        if re.search(r"\b(19|20)\d\d\b|\d\.\d\d\.\d\d", str(post["date"]))
    )
    command = [BUILD / "bin/wash-date"]
    output = subprocess.run(command, input=given.encode(), capture_output=True, check=False)
    read = map(json.loads, output.stdout.splitlines())
    return {r["label"]: r["published"][:10] for r in read if "published" in r}


def report(name: str, pages: list[Record], posts: dict[str, list[Record]]) -> None:
    days = labelled_days(pages)
    scores, authors, dates = [], [], []
    for page in pages:
        records, labels = posts[page["id"]], page["gold"]["posts"]
        found = list(pairs(records, labels))
        scores.append(2 * len(found) / (len(records) + len(labels)))
        for record, label in found:
            authors.append(author_is_right(record, label, page["html"]))
            if label["date"] in days:
                dates.append(record.get("published", "").startswith(days[label["date"]]))
    print(
        f"threads, {len(pages)} pages {name}: post F1 {fmean(scores):.3f}, "
        f"author {fmean(authors):.3f} of {len(authors)}, date {fmean(dates):.3f} of {len(dates)}"
    )


def main() -> None:
    posts = defaultdict(list)
    for record in run("threads", "wash-density", "--posts"):
        posts[record["id"]].append(record)
    pages = list(map(json.loads, lines("threads")))
    report("tuned on", [p for p in pages if fold_of(p["url"]) in TUNED_FOLDS], posts)
    report("held out", [p for p in pages if fold_of(p["url"]) not in TUNED_FOLDS], posts)
    report("in all", pages, posts)


if __name__ == "__main__":
    main()
