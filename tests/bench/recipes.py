"""Times whole recipes on a made-up site, served by an nginx of its own, at two sizes."""

import os
import random
import sys
from pathlib import Path

from measure import Contender, compare, shell

sys.path.append(str(Path(__file__).resolve().parent.parent / "command" / "servers"))

import nginx

SIZES = (5, 50)  # pages in each list
ITEMS = 10  # on each of them
WORDS = "river council market winter school bridge garden harbour museum railway".split()
# Each runs in an empty folder, and prints what it made. $SITE is the site, and $ROOT its folder.
RECIPES = {
    "what is new": "fetch --next $SITE/shop/1.html | wash-select --rows"
    " | wash-feed --archive jobs.ndjson --new -p title,href",
    "full-text feeds": "fetch --feed $ROOT/subscriptions.opml"
    " | fetch --skip all.ndjson --recheck 1d | wash-density --content"
    " | wash-feed --archive all.ndjson -f atom --output-dir feeds && cat feeds/*",
    "a shop as a database": "fetch --next $SITE/shop/1.html | wash-select --rows | fetch"
    " | wash-select --product --keep | wash-feed -o shop.sqlite && cat shop.sqlite",
    "a table": "curl -s $SITE/results.html | wash-select --table | wash-feed -f csv",
    "a thread": "fetch --next $SITE/thread/1.html | wash-density --posts",
    "a story in pages": "fetch --next $SITE/story/1.html | wash-density --join -p markdown",
    "a manual as Markdown": "fetch --crawl --no-parent $SITE/docs/ | wash-density --markdown"
    " | wash-feed -f markdown --output-dir docs && find docs -type f -exec cat {} +",
}


def prose(paragraphs: int) -> str:
    def sentence() -> str:
        return "The {} and the {} were near to the {} by the {}. ".format(*random.sample(WORDS, 4))

    return "".join(f"<p>{''.join(sentence() for _ in range(5))}</p>" for _ in range(paragraphs))


def write_site(root: Path, site: str, size: int) -> None:
    def write(path: str, text: str) -> None:
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)

    def page(path: str, title: str, body: str) -> None:
        write(path, f"<html lang=en><title>{title}</title><main><h1>{title}</h1>{body}</main>")

    outlines = index = rows = ""
    for number in range(1, size + 1):
        cards = posts = entries = ""
        for n in range(number * ITEMS, (number + 1) * ITEMS):
            name, price = f"The {WORDS[n % len(WORDS)]} book, volume {n}", f"${n}.99"
            page(f"item/{n}.html", name, f"<p class=price>{price}</p>{prose(2)}")
            page(f"docs/{n}.html", name, prose(10))
            cards += f"<li class=card><h2><a href=../item/{n}.html>{name}</a></h2><b>{price}</b>"
            posts += (
                f"<div class=post id=p{n}><a class=author href=/members/{n}>user{n}</a>"
                f"<time>12 March 2024</time><div class=content>{prose(2)}</div></div>"
            )
            entries += f"<item><title>{name}</title><link>{site}/docs/{n}.html</link></item>"
            index += f"<li><a href={n}.html>{name}</a>"
            rows += f"<tr><td>{n}<td>{name}<td>{price}" * 100
        pager = f"<a rel=next href={number + 1}.html>Next page</a>" if number < size else ""
        page(f"shop/{number}.html", "Books", f"<ul>{cards}</ul>{pager}")
        page(f"thread/{number}.html", "Which book is best?", posts + pager)
        page(f"story/{number}.html", "A winter by the river", prose(10) + pager)
        channel = f"<channel><title>Feed {number}</title>{entries}</channel>"
        write(f"feeds/{number}.xml", f'<rss version="2.0">{channel}</rss>')
        outlines += f'<outline text="Feed {number}" xmlUrl="{site}/feeds/{number}.xml"/>'
    write("subscriptions.opml", f'<opml version="2.0"><body>{outlines}</body></opml>')
    page("docs/index.html", "Manual", f"<ul>{index}</ul>")
    page("results.html", "Results", f"<table><tr><th>Id<th>Name<th>Price{rows}</table>")


def recipes() -> None:
    if not nginx.find_program():
        print("\nRecipes are skipped: nginx is not installed")
        return
    random.seed(0)
    os.environ["no_proxy"] = "*"
    folder = Path("recipes").resolve()
    folder.mkdir()
    with nginx.running(folder) as (port, _):
        starts = {}
        for size in SIZES:
            root, site = folder / f"www/{size}", f"http://127.0.0.1:{port}/{size}"
            write_site(root, site, size)
            starts[size] = (
                f"cd $(mktemp -d -p '{folder}'); SITE={site} ROOT=../www/{size};"
                ' fetch() { wash-fetch -i 0 "$@"; };'
            )
        for name, recipe in RECIPES.items():
            lines = {size: f"true && {start} {recipe}" for size, start in starts.items()}
            made = [len(shell(line)) for line in lines.values()]
            if made[1] <= 3 * made[0]:
                sys.exit(f"the recipe for {name} did not read the whole site")
            contenders = [Contender(f"lists of {size} pages", line) for size, line in lines.items()]
            compare(f"Recipe: {name}", contenders, by_wall=True)
