"""How often wash-select --suggest names a page's main list.

The corpus labels a page's main text, not its lists. So a selector counts as
the main list if the text of its matches has a word F1 of at least 0.5 with
that label. Some labels are no list at all, such as a category's description:
a page "has a list" if any group of three or more elements, alike in parent and
tag or in tag and class, reaches the same mark. lxml finds those groups.
"""

import json
import os
import re
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

import lxml.html

MARK = 0.5
SELECT = os.path.join(os.environ.get("BUILD", "build"), "bin", "wash-select")
CORPUS = os.environ.get("CORPUS", "../shared/corpus")


def words(text: str) -> Counter[str]:
    return Counter(re.findall(r"\w+", text.lower()))


def f1(got: Counter[str], wanted: Counter[str]) -> float:
    return 2 * (got & wanted).total() / max(got.total() + wanted.total(), 1)


def listings() -> Iterator[dict[str, Any]]:
    command = ["zstdcat", os.path.join(CORPUS, "mixed.ndjson.zst")]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as unpacking:
        for line in unpacking.stdout or []:
            page = json.loads(line)
            if page["gold"]["type"] in ("listing", "collection"):
                yield page


def select(html: bytes, *arguments: str) -> str:
    command = [SELECT, "-j1", *arguments]
    done = subprocess.run(command, input=html, capture_output=True, check=False)
    if done.returncode > 1:
        sys.exit(done.stderr.decode())
    return done.stdout.decode()


def are_links(group: list[Any]) -> bool:
    """Whether four in five are or hold a link, and they are not paragraphs or a few sections."""
    linked = sum(bool(element.xpath("descendant-or-self::a[@href]")) for element in group)
    sizes = [len(element.text_content().split()) for element in group]
    return group[0].tag != "p" and 5 * linked >= 4 * len(group) and 3 * max(sizes) <= sum(sizes)


def has_list(html: bytes, wanted: Counter[str], of_links: bool = False) -> bool:
    root = lxml.html.fromstring(html, parser=lxml.html.HTMLParser(encoding="utf-8"))
    for unseen in root.xpath("//script|//style|//template"):
        unseen.drop_tree()
    groups = defaultdict(list)
    for element in root.xpath("//body//*"):
        for key in [element.getparent(), *set(element.get("class", "").split())]:
            groups[element.tag, key].append(element)
    texts = (
        " ".join(text for element in group for text in element.itertext())
        for group in groups.values()
        if len(group) >= 3 and (not of_links or are_links(group))
    )
    return any(f1(words(text), wanted) >= MARK for text in texts)


def rank_of_main_list(html: bytes, wanted: Counter[str]) -> int:
    """From 1; 0 if it is not among the first three."""
    selectors = select(html, "--suggest", "-n3", "-p", "selector").splitlines()
    for rank, selector in enumerate(selectors, 1):
        if f1(words(select(html, "-p", "text", selector)), wanted) >= MARK:
            return rank
    return 0


def main() -> None:
    pages = 0
    ranks: Counter[int] = Counter()
    for page in listings():
        html, wanted = page["html"].encode(), words(page["gold"]["text"])
        rank = rank_of_main_list(html, wanted)
        pages += 1
        if rank or has_list(html, wanted):
            ranks[rank] += 1
    total = ranks.total()
    print(f"{pages} listing and collection pages, {total} with a list")
    for name, count in ("first", ranks[1]), ("first three", total - ranks[0]):
        print(f"main list {name}: {count} ({count / total:.1%})")


if __name__ == "__main__":
    main()
