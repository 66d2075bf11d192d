"""Pages of kinds that the corpus has too few of. They are learned from, and never scored.

One that is made from a real page stays in that page's fold.
"""

import json
import random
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
WALL_COPIES = 8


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


def lay_out(title: str, paragraphs: list[str], after: str, chance: random.Random) -> bytes:
    """A record of a page with next to no markup."""
    outer, wrapper = chance.sample(WRAPPERS, 2)
    html = (
        f"<title>{escape(title)}</title>{chance.choice(['', MENU])}<{outer}><{wrapper}>"
        + chance.choice(["", *[f"<h1>{escape(title)}</h1>"] * 4])
        + "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
        + f"</{wrapper.split()[0]}>{after}</{outer.split()[0]}>{chance.choice(['', FOOTER])}"
    )
    return json.dumps({"html": html}).encode() + b"\n"


def prose_of(page: Page) -> list[str]:
    return [page.blocks[at] for at in np.flatnonzero((page.targets > 0.9) & (page.sizes > 80))]


def strip_bare(
    page: Page, posts: list[str], stories: list[tuple[str, str]], chance: random.Random
) -> Page:
    """An article's opening on a plain page, at times with comments or teasers from others."""
    paragraphs = prose_of(page)[: chance.randint(1, 8)]
    count = chance.randint(2, 10)
    name = chance.choice(["comment", "comment", "reply", "response", "feedback", "entry"])
    card = chance.choice(["div", "article", "div class=card", "div class=item"])
    comments = "".join(
        f"<div class={name}><b>Reader {number}</b><p>{escape(post)}</p><a href=#>Reply</a></div>"
        for number, post in enumerate(chance.sample(posts, count))
    )
    teasers = "".join(
        f"<{card}><h3><a href=/more>{escape(title)}</a></h3>"
        f"<p>{escape(opening)}</p></{card.split()[0]}>"
        for title, opening in chance.sample(stories, count)
    )
    after = f"<div>{chance.choice(['', '', comments, teasers])}</div>"
    line = lay_out(page.gold.get("title", ""), paragraphs, after, chance)
    gold = {"text": "\n".join(paragraphs)}
    return Page(Example("mixed", line, {"gold": gold}, page.site, page.fold), "bare")


def walls(fold: int, chance: random.Random) -> list[Page]:
    lines = Path(__file__).with_name("body-walls.txt").read_text().splitlines()
    messages = [line.split("|") for line in lines if not line.startswith("#")]
    record = {"gold": {"text": ""}}
    return [
        Page(Example("mixed", lay_out(title, paragraphs, "", chance), record, title, fold), "wall")
        for title, *paragraphs in messages[fold::FOLDS] * WALL_COPIES
    ]


def with_made_pages(training: Training, pages: list[Page]) -> list[Page]:
    chance = random.Random(1)
    result = []
    for fold in range(FOLDS):
        real = [page for page in pages if page.fold == fold]
        posts = [post for page in real if page.kind == "forum" for post in prose_of(page)]
        stories = [
            (page.gold["title"], opening[:200])
            for page in real
            if page.kind == "article" and "title" in page.gold
            for opening in prose_of(page)[:1]
        ]
        made = walls(fold, chance)
        for page in real:
            if page.kind != "article":
                continue
            if copy := shorten(page, chance.choice([0, 150, 300, 600, 1000])):
                made.append(copy)
            if chance.random() < BARE_SHARE and prose_of(page):
                made.append(strip_bare(page, posts, stories, chance))
        result += real + made
    label_pages(training, [page for page in result if page.made], pages)
    return result
