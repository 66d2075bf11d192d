"""The share of good texts in which `wash-keywords --quality` finds no flaw."""

import html
import json
import re
from collections import Counter
from collections.abc import Iterator

from corpus import Record, lines, run_records
from language import UDHR


def articles(name: str) -> Iterator[Record]:
    for line in lines(name):
        gold = json.loads(line)["gold"]
        if gold.get("text") and gold.get("type", "article") == "article":
            yield {"text": gold["text"]}


def translations() -> Iterator[Record]:
    for path in sorted(UDHR.glob("declaration/*.html")):
        blocks = re.findall(r"<(p|h\d)>(.*?)</\1>", path.read_text(), re.DOTALL)
        yield {"text": html.unescape("\n\n".join(text for _, text in blocks))}


def print_share(name: str, texts: list[Record]) -> None:
    flaws = [text.get("flaws", []) for text in run_records(texts, "wash-keywords", "--quality")]
    counts = Counter(flaw for found in flaws for flaw in found).most_common()
    listed = ", ".join(f"{flaw} {count}" for flaw, count in counts)
    print(f"no flaw, {name:6}  {flaws.count([]) / len(flaws):.3f}  of {len(flaws):4}  {listed}")


def main() -> None:
    sets = {name: list(articles(name)) for name in ("world", "older", "mixed", "asia", "china")}
    sets["all"] = [text for texts in sets.values() for text in texts]
    if UDHR.is_dir():
        sets["udhr"] = list(translations())
    for name, texts in sets.items():
        print_share(name, texts)


if __name__ == "__main__":
    main()
