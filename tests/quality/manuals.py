"""Debian's manuals as labelled pages: one container holds each page's content. Needs lxml."""

import random
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from corpus import Record, run_records
from lxml import html
from text import WORD, overlap

DOCS = Path("/usr/share/doc")
# The package, its folder, and the XPath of a page's content.
MANUALS = [
    ("python3-doc", "python3-doc/html", "//div[@class='body']"),
    ("python-scipy-doc", "python-scipy-doc/html", "//main"),
    ("git-doc", "git-doc", "//*[@id='content']"),
    ("libeigen3-doc", "libeigen3-dev/html", "//div[@class='contents']"),
    ("postgresql-doc-15", "postgresql-doc-15/html", "/html/body/div[not(contains(@class,'nav'))]"),
]
# wash drops these on purpose: links to the next page or the source, tooltips and line numbers.
DROPPED = """//div[contains(@class, 'prev-next-') or @class='ttc']
    | //span[contains(@class, 'viewcode-link') or @class='lineno']"""
# And it keeps these apart from the word before, as style sheets do.
SPACED = "//span[@class='classifier' or @class='mlabel']"
SAMPLE = 150
LEAST_WORDS = 100
BLOCKS = "blockquote br caption dd div dt h1 h2 h3 h4 h5 h6 li p pre td th".split()


def content_of(source: bytes, xpath: str, as_read: bool = False) -> str:
    texts = []
    page = html.fromstring(source)
    if as_read:
        for element in page.xpath(DROPPED):
            element.drop_tree()
        for element in page.xpath(SPACED):
            element.text = f" {element.text or ''}"
    for container in page.xpath(xpath):
        for element in container.iter("script", "style"):
            element.text = ""
        for element in container.iter(*BLOCKS):
            element.text, element.tail = f"\n{element.text or ''}", f"\n{element.tail or ''}"
        texts.append(container.text_content())
    return "\n".join(texts)


def pages_of(package: str, folder: str, xpath: str) -> list[Record]:
    """A fixed sample of a manual's pages of 100 words or more."""
    paths = sorted((DOCS / folder).resolve().rglob("*.html"))
    if not paths:
        raise SystemExit(f"{DOCS / folder} has no pages: install {package}")
    random.Random(1).shuffle(paths)
    pages: list[Record] = []
    for path in paths:
        source = path.read_bytes()
        content = content_of(source, xpath)
        if len(WORD.findall(content)) >= LEAST_WORDS:
            gold = {"type": "documentation", "manual": package, "text": content}
            gold["as_read"] = content_of(source, xpath, as_read=True)
            pages.append({"id": str(path), "html": source.decode(errors="replace"), "gold": gold})
        if len(pages) == SAMPLE:
            break
    return pages


def precision_and_recall(page: Record, label: str = "text") -> tuple[float, float]:
    """The headline is in the container, and wash gives it as `title`."""
    found = WORD.findall(f"{page.get('title', '')} {page.get('text', '')}".lower())
    return overlap(found, WORD.findall(page["gold"][label].lower()))


def print_scores(pages: Sequence[Record]) -> None:
    for package, _, _ in MANUALS:
        own = [page for page in pages if page["gold"]["manual"] == package]
        pairs = [*map(precision_and_recall, own)]
        as_read = fmean(precision_and_recall(page, "as_read")[1] >= 0.99 for page in own)
        print(
            f"{package:20} whole pages {fmean(recall >= 0.99 for _, recall in pairs):.3f}"
            f"  as read {as_read:.3f}"
            f"  precision {fmean(precision for precision, _ in pairs):.3f}"
            f"  called documentation {fmean(p['page_type'] == 'documentation' for p in own):.3f}"
        )


if __name__ == "__main__":
    print_scores(run_records([p for manual in MANUALS for p in pages_of(*manual)], "wash-density"))
