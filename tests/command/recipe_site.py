"""Adds to a copy of the demo site the pages that the manual's recipes name."""

import shutil
import sys
from pathlib import Path

site = Path(sys.argv[1])
GOODS = ["Tide tables", "Chart of the sound", "Apple juice", "Lighthouse print", "Mug", "Rope"]
JOBS = ["Deckhand on the ferry", "Keeper of the orchard", "Guide at the lighthouse", "Night cook"]
POSTS = [
    "Does anyone know whether the early boat still takes bicycles in winter?",
    "It does, but only six of them, so come to the pier in good time.",
    "They took mine last week, and the deckhand even helped to carry it.",
    "Thank you both. I shall be at the pier by half past six on Monday.",
]


def write(path: str, title: str, body: str, more: str = "") -> None:
    pager = f"<nav class=pagination><a rel=next href='{more}'>Next page</a></nav>" if more else ""
    (site / path).parent.mkdir(exist_ok=True)
    (site / path).write_text(
        f"<!DOCTYPE html><html lang=en><title>{title}</title><nav><a href=/>Home</a></nav>"
        f"<main><h1>{title}</h1>{body}{pager}</main>"
    )


cards = []
for number, name in enumerate(GOODS):
    price = f"<span class=price>${number + 4}.50</span>"
    cards.append(f"<div class=item><h3><a href=/good{number}.html>{name}</a></h3>{price}</div>")
    write(f"good{number}.html", name, f"{price}<p>SKU: HC-10{number}<p>In stock")
write("shop.html", "Shop", "".join(cards[:3]), "/shop-2.html")
write("shop-2.html", "Shop", "".join(cards[3:]))

jobs = (
    f"<li class=job><h3><a href=/job{n}>{job}</a></h3><p>Full time" for n, job in enumerate(JOBS)
)
write("jobs.html", "Jobs", f"<ul>{''.join(jobs)}</ul>")
rows = "<tr><th>Boat<th>Minutes<tr><td>Tern<td>41<tr><td>Skua<td>44<tr><td>Eider<td>52"
write("results.html", "Regatta", f"<table>{rows}</table>")

posts = [
    f"<div class=post id=p{n}><a class=author href=/user/{n}>user{n}</a> "
    f"<time datetime=2026-11-0{n + 1}>{n + 1} November 2026</time>"
    f"<div class=post-body><p>{text}</div></div>"
    for n, text in enumerate(POSTS)
]
write("thread.html", "Bicycles on the ferry", "".join(posts[:2]), "/thread-2.html")
write("thread-2.html", "Bicycles on the ferry", "".join(posts[2:]))

first, second, _ = sorted(site.glob("2026/*/*/*.html"))
pager = "<nav class=pagination><a rel=next href=/story-2.html>Next page</a></nav></article>"
(site / "story.html").write_text(first.read_text().replace("</article>", pager))
shutil.copy(second, site / "story-2.html")

guide = (
    "<p>The tide gauge reports the height of the water every minute, and needs no care once it"
    " is running. To set it up, see <a href=install.html#power>the first steps</a>."
)
write("docs/index.html", "The tide gauge", guide)
steps = (
    "<p>Fix the gauge to the pier above the highest tide, as <a href=./>the opening</a> explains."
    "<h2 id=power>Power</h2><p>Connect the battery last, and wait until the green lamp stays on."
)
write("docs/install.html", "Setting up", steps)
