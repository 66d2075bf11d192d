"""A site of real pages, and the check of a feed that was made from it.

Usage: corpus_site.py write FOLDER <RECORDS, or corpus_site.py check FEED <RECORDS
"""

import json
import re
import sys
from html import escape, unescape
from pathlib import Path
from typing import Any

import feedparser

MENU = ["about.html", "contact/", "privacy-policy.html", "sport/", "tag/politics/", "login"]


def path_of(number: int) -> str:
    return f"2025/06/{number % 28 + 1:02}/story-number-{number}.html"


def write(folder: Path, pages: list[Any]) -> None:
    links = [f'<a href="/{path}">{path.strip("/")}</a>' for path in MENU]
    for number, page in enumerate(pages):
        file = folder / path_of(number)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(page["html"])
        for ending in ("", "?utm_source=front", "#comments"):
            title = escape(page["gold"].get("title") or "")
            links.append(f'<p><a href="/{path_of(number)}{ending}">{title}</a>')
    (folder / "index.html").write_text("\n".join(["<title>Front page</title>", *links]))


def words(text: str) -> set[str]:
    return set(re.findall(r"[\u3040-\u9fff]|\w+", text.lower()))


def check(path: str, pages: list[Any]) -> None:
    feed = feedparser.parse(path)
    assert not feed.bozo, feed.bozo_exception
    assert feed.version == "atom10"
    entries = {entry.link.split("/", 3)[3]: entry for entry in feed.entries}
    # Two captures of one URL are one story, and either may stand for it.
    captures: dict[str, list[int]] = {}
    for number, page in enumerate(pages):
        captures.setdefault(page["url"], []).append(number)
    assert len(feed.entries) == len(entries) == len(captures), len(feed.entries)
    for numbers in captures.values():
        [number] = [n for n in numbers if path_of(n) in entries]
        content = unescape(re.sub("<[^>]*>", " ", entries[path_of(number)].content[0].value))
        wanted = words(pages[number]["gold"]["text"])
        share = len(wanted & words(content)) / len(wanted)
        assert share > 1 / 3, f"story {number} has {share:.0%} of its words"


records = [json.loads(line) for line in sys.stdin.buffer]
if sys.argv[1] == "write":
    write(Path(sys.argv[2]), records)
else:
    check(sys.argv[2], records)
