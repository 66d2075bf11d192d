"""Pages of kinds that the corpus has too few of. They are learned from, and never scored.

One that is made from a real page stays in that page's fold.
"""

import json
import random
import re
import zlib
from dataclasses import replace
from html import escape
from pathlib import Path

import numpy as np
from body_pages import Page, label_pages
from bridge import Example, Training
from corpus import FOLDS

WRAPPERS = ["main", "article", "section", "div", "div id=page", "div id=content", "div class=box"]
MENU = "<nav><a href=/>Home</a> <a href=/a>About</a> <a href=/c>Contact</a></nav>"
FOOTER = "<footer><p>Copyright Example. All rights reserved.</footer>"
BARE_SHARE = 0.25
OPENING_SHARE = 0.3
URL_SHARE = 0.7
COPIES = 5
FRONT_PAGES = 25  # in each fold
FRAME_SIZE = 100_000
SCRIPT = re.compile(r"<(script|style|svg)\b.*?</\1>", re.DOTALL)
EXTRAS = ["", "", "<script src=a.js></script>", "<button>OK</button>", "<p><a href=/>Home</a>"]
SECTIONS = ["News", "Latest", "Blog", "Archive", "World", "Sport", "Aktuelles", "Example Post"]
CARDS = ["div", "article", "li", "section", "div class=card", "div class=item", "div class=post"]
TEASERS = [
    "<h3><a href=/more>{0}</a></h3><p>{1}</p>",
    "<h2><a href=/more>{0}</a></h2><time>{2} May 2025</time><p>{1}</p>",
    "<a href=/more><h3>{0}</h3></a><div>{1}</div><small>2025-05-{2:02}</small>",
    "<a href=/more><img src=a.jpg><h2>{0}</h2><p>{1}</p></a>",
    "<a href=/more>{0}</a><p>{1}</p>",
]


def shorten(page: Page, size: int) -> Page | None:
    """The article with only about so many bytes of body, so that all else outweighs it."""
    body = np.flatnonzero(page.targets > 0.5)
    count = int(np.searchsorted(np.cumsum(page.sizes[body]), size)) + (size > 0)
    if count >= len(body) or body[0] == 0:
        return None
    cut = range(body[count - 1] + 1 if count else body[0], min(body[-1] + 1, len(page.blocks) - 1))
    if not cut:
        return None
    line = b'{"before":%d,"after":%d,' % (cut.start - 1, cut.stop) + page.example.line[1:]
    return Page(replace(page.example, line=line), "cut", page, cut)


def lay_out(
    title: str,
    paragraphs: list[str],
    after: str,
    chance: random.Random,
    frame: tuple[str, str] | None = None,
    url: str | None = None,
) -> bytes:
    """A record of a page with next to no markup of its own."""
    outer, wrapper = chance.sample(WRAPPERS, 2)
    top, bottom = frame or (chance.choice(["", MENU]), chance.choice(["", FOOTER]))
    html = (
        f"<title>{escape(title)}</title>{top}<{outer}><{wrapper}>"
        + chance.choice(["", *[f"<h1>{escape(title)}</h1>"] * 4])
        + "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
        + f"</{wrapper.split()[0]}>{after}</{outer.split()[0]}>{bottom}"
    )
    return json.dumps({"url": url, "html": html} if url else {"html": html}).encode() + b"\n"


def teasers_of(stories: list[tuple[str, str]], chance: random.Random) -> str:
    card, form = chance.choice(CARDS), chance.choice(TEASERS)
    return "".join(
        f"<{card}>{form.format(escape(title), escape(opening), day)}</{card.split()[0]}>"
        for day, (title, opening) in enumerate(stories, 1)
    )


def prose_of(page: Page) -> list[str]:
    return [page.blocks[at] for at in np.flatnonzero((page.targets > 0.9) & (page.sizes > 80))]


def strip_bare(
    page: Page, posts: list[str], stories: list[tuple[str, str]], chance: random.Random
) -> Page:
    """An article's opening on a plain page, at times with comments or teasers from others."""
    paragraphs = prose_of(page)[: chance.randint(1, 8)]
    count = chance.randint(2, 10)
    name = chance.choice(["comment", "comment", "reply", "response", "feedback", "entry"])
    comments = "".join(
        f"<div class={name}><b>Reader {number}</b><p>{escape(post)}</p><a href=#>Reply</a></div>"
        for number, post in enumerate(chance.sample(posts, count))
    )
    teasers = teasers_of(chance.sample(stories, count), chance)
    after = f"<div>{chance.choice(['', '', comments, teasers])}</div>"
    line = lay_out(page.gold.get("title", ""), paragraphs, after, chance)
    gold = {"text": "\n".join(paragraphs)}
    return Page(Example("mixed", line, {"gold": gold}, page.site, page.fold), "bare")


def frame_of(page: Page) -> tuple[str, str] | None:
    """What a real page has before its headline and from its footer on, less what it declares."""
    source = json.loads(page.example.line)["html"]
    body, headline, footer = source.find("<body"), source.find("<h1"), source.rfind("<footer")
    if not 0 < body < headline < footer:
        return None
    top, bottom = (SCRIPT.sub("", part) for part in (source[body:headline], source[footer:]))
    return (top, bottom) if len(top) + len(bottom) < FRAME_SIZE else None


def message_page(
    message: list[str],
    made: str,
    fold: int,
    frames: list[tuple[str, str]],
    urls: list[str],
    chance: random.Random,
) -> Page:
    """Walls and stories get the same markup and URLs, so that only their words tell them apart."""
    title, *paragraphs = message
    frame = chance.choice([None, chance.choice(frames)])
    url = chance.choice(urls) if chance.random() < URL_SHARE else None
    line = lay_out(title, paragraphs, chance.choice(EXTRAS), chance, frame, url)
    is_wall = made == "wall"
    gold = {"type": "wall"} if is_wall else {"text": "\n".join(paragraphs)}
    return Page(Example("mixed", line, {"gold": gold}, title, fold), made)


def messages(name: str, fold: int) -> list[list[str]]:
    lines = Path(__file__).with_name(name).read_text(encoding="utf-8").splitlines()
    every = [line.split("|") for line in lines if not line.startswith("#")]
    return [message for message in every if zlib.crc32(message[0].encode()) % FOLDS == fold]


def walls_and_stories(articles: list[Page], fold: int, chance: random.Random) -> list[Page]:
    frames = [*filter(None, map(frame_of, chance.sample(articles, 100)))]
    urls = [url for page in articles if (url := page.example.record.get("url"))]
    openings = [
        [page.gold.get("title") or "", *prose_of(page)[: chance.randint(1, 3)]]
        for page in articles
        if prose_of(page) and chance.random() < OPENING_SHARE
    ]
    stories = messages("body-stories.txt", fold) * COPIES + openings
    return [
        message_page(message, made, fold, frames, urls, chance)
        for made, own in (("wall", messages("body-walls.txt", fold) * COPIES), ("story", stories))
        for message in own
    ]


def front_page(stories: list[tuple[str, str]], fold: int, chance: random.Random) -> Page:
    """A plain list of teasers."""
    teasers = teasers_of(chance.sample(stories, chance.randint(4, 14)), chance)
    line = lay_out(chance.choice(SECTIONS), [], teasers, chance)
    return Page(Example("mixed", line, {"gold": {"type": "listing"}}, "", fold), "front")


def with_made_pages(training: Training, pages: list[Page]) -> list[Page]:
    chance = random.Random(1)
    result = []
    for fold in range(FOLDS):
        real = [page for page in pages if page.fold == fold]
        articles = [page for page in real if page.kind == "article"]
        posts = [post for page in real if page.kind == "forum" for post in prose_of(page)]
        stories = [
            (page.gold["title"], opening[:200])
            for page in articles
            if "title" in page.gold
            for opening in prose_of(page)[:1]
        ]
        made = walls_and_stories(articles, fold, chance)
        made += [front_page(stories, fold, chance) for _ in range(FRONT_PAGES)]
        for page in articles:
            if copy := shorten(page, chance.choice([0, 150, 300, 600, 1000])):
                made.append(copy)
            if chance.random() < BARE_SHARE and prose_of(page):
                made.append(strip_bare(page, posts, stories, chance))
        result += real + made
    label_pages(training, [page for page in result if page.made], pages)
    return result
