"""Pages and links that were written, and model-labelled, for wash's tests. No model learns them.

A file in pages/ opens with a comment that gives its URL, title and day of publication. Its text
is what lies between each <!--body--> and <!--/body-->.
"""

import html
import json
import re
from pathlib import Path

from corpus import NOW, Record

FOLDER = Path(__file__).parent
FRONT_PAGE = "https://www.example.com/"


def read_page(path: Path) -> Record:
    heading, _, page = path.read_text(encoding="utf-8").partition("-->\n")
    gold = dict(re.findall(r"^(\w+): ?(.*)", heading, re.MULTILINE))
    body = " ".join(re.findall(r"<!--body-->(.*?)<!--/body-->", page, re.DOTALL))
    gold["text"] = html.unescape(re.sub(r"<[^>]*>", " ", body))
    return {"id": path.stem, "url": gold.pop("url"), "visited": NOW, "html": page, "gold": gold}


def read_link(line: str) -> Record:
    label, href, *text = line.split("\t")
    link = {"id": href, "href": href, "source": FRONT_PAGE, "gold": {"news": label == "story"}}
    return {**link, "text": text[0]} if text else link


def pages() -> list[Record]:
    return [read_page(path) for path in sorted(FOLDER.glob("pages/*.html"))]


def links() -> list[Record]:
    lines = (FOLDER / "own_links.tsv").read_text(encoding="utf-8").splitlines()
    return [read_link(line) for line in lines if not line.startswith("#")]


def as_lines(records: list[Record]) -> list[bytes]:
    return [json.dumps(record).encode() + b"\n" for record in records]
