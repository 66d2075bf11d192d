"""rows.py [-v]: how often wash-select --rows has a listing's main list, with its titles.

The corpus labels a page's main text, not its lists, so this takes the listings and collections
of `mixed` that have a list by the test of suggest.py. The rows are right if there are three or
more, if at least 60% of their titles are in the labelled text, and if their titles and texts
together have a quarter of its words. Many labels are a category's description, whose paragraphs
pass that test, so the pages whose label is a list of links are given apart.

It also checks one item on each of 50 shop pages against shop_rows.tsv.

The rules were written while reading the sites of folds 0 to
2, so folds 3 and 4 are given apart. -v lists the mistakes of folds 0 to 2.
"""

import re
from pathlib import Path
from statistics import fmean
from urllib.parse import unquote

from corpus import Record, fold_of, select_rows
from shop import READ_FOLDS, VERBOSE
from suggest import has_list, listings, words


def plain(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def judge(page: Record, rows: list[Record]) -> tuple[bool, str]:
    label = plain(page["gold"]["text"])
    titles = [plain(row.get("title", "")) for row in rows]
    found = sum(bool(title) and title in label for title in titles) / max(len(rows), 1)
    wanted = words(label)
    got = words(" ".join(f"{row.get('title', '')} {row.get('text', '')}" for row in rows))
    covered = (got & wanted).total() / max(wanted.total(), 1)
    is_right = len(rows) >= 3 and found >= 0.6 and covered >= 0.25
    return is_right, f"{len(rows)} rows, {found:.2f} of titles, {covered:.2f} of words"


def is_list_of_links(page: Record) -> bool:
    return has_list(page["html"].encode(), words(page["gold"]["text"]), of_links=True)


def report(name: str, results: list[tuple[Record, bool]]) -> None:
    parts = {
        "read": [right for page, right in results if fold_of(page["url"]) < READ_FOLDS],
        "held out": [right for page, right in results if fold_of(page["url"]) >= READ_FOLDS],
        "all": [right for _, right in results],
    }
    shares = (f"{part} {sum(own)}/{len(own)} ({fmean(own):.3f})" for part, own in parts.items())
    print(f"{name}: {', '.join(shares)}")


def score_lists(pages: list[Record]) -> None:
    pages = [page for page in pages if has_list(page["html"].encode(), words(page["gold"]["text"]))]
    results = []
    for page, rows in zip(pages, select_rows(pages, "--rows"), strict=True):
        is_right, why = judge(page, rows)
        results.append((page, is_right))
        if VERBOSE and not is_right and fold_of(page["url"]) < READ_FOLDS:
            print(" ", page["id"], page["url"][:60], why, [row.get("title") for row in rows[:3]])
    report("main list, any label", results)
    report("main list, label of links", [pair for pair in results if is_list_of_links(pair[0])])


def has_item(rows: list[Record], title: str, price: str, pictures: str) -> bool:
    for row in rows:
        image = unquote(row.get("image", ""))
        if pictures == "-":
            has_image = not re.search("^data:|placeholder|empty|loading", image)
        else:
            has_image = any(part in image for part in pictures.split("|"))
        has_title = plain(title) in plain(row.get("title", "")) and "$" not in row["title"]
        if has_title and row.get("price") == float(price) and has_image:
            return True
    return False


def score_shops(pages: list[Record]) -> None:
    lines = Path(__file__).with_name("shop_rows.tsv").read_text().splitlines()
    labels = {line.split("\t")[0]: line.split("\t")[1:] for line in lines if line[0] != "#"}
    pages = [page for page in pages if page["id"] in labels]
    results = []
    for page, rows in zip(pages, select_rows(pages, "--rows"), strict=True):
        results.append((page, has_item(rows, *labels[page["id"]])))
        if VERBOSE and not results[-1][1] and fold_of(page["url"]) < READ_FOLDS:
            print(" ", page["id"], page["url"][:60], labels[page["id"]])
    report("title, price and image", results)


def main() -> None:
    pages = list(listings())
    score_lists(pages)
    score_shops(pages)


if __name__ == "__main__":
    main()
