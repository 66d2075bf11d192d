"""shop.py [-v] [prices|products|hidden]...: scores amounts and wash-select --product.

prices: the share of price strings whose `:number` is the labelled amount.
products: the value F1 of price, SKU and availability.
hidden: the same for the product pages of `mixed`, with their structured data taken out and
kept as the label.

The rules were written while reading the sites of folds 0 to 2, so folds 3 and 4 are given apart.
-v lists the mistakes of folds 0 to 2.
"""

import html
import json
import re
import sys
from collections.abc import Iterator
from typing import Any

from corpus import Record, fold_of, lines, select_rows

READ_FOLDS = 3
VERBOSE = "-v" in sys.argv
JSON_LD = re.compile(r"<script[^>]*ld\+json[^>]*>(.*?)</script>", re.S | re.I)
DECLARATIONS = re.compile(
    r"""\sitem(scope|type|prop)\b(=("[^"]*"|'[^']*'|[^\s>]*))?"""
    r"|<meta[^>]*(product:|og:price|og:availability)[^>]*>",
    re.I,
)


def score_prices() -> float:
    strings = list(map(json.loads, lines("prices")))
    pages = [{"html": f"<p>{html.escape(string['text'])}</p>"} for string in strings]
    right = 0
    for string, rows in zip(strings, select_rows(pages, "p", "-f", "n:number="), strict=True):
        amount = rows[0]["n"] if rows else None
        right += amount == string["gold"]["amount"]
        if VERBOSE and amount != string["gold"]["amount"]:
            print(f"  {string['text']!r}: {amount}, not {string['gold']['amount']}")
    return right / len(strings)


def is_right(name: str, value: Any, labels: list[str]) -> bool:
    if name == "price":
        return any(abs(value - float(label)) < 0.005 for label in labels)
    return any(value.lower() == label.strip().lower() for label in labels)


def value_f1(name: str, pairs: list[tuple[Record, Record]]) -> float:
    given = [(page, row[name]) for page, row in pairs if row.get(name) is not None]
    right = sum(is_right(name, value, page["gold"][name]) for page, value in given)
    return 2 * right / max(len(given) + sum(bool(page["gold"][name]) for page, _ in pairs), 1)


def score_products(pages: list[Record], only_labelled: bool) -> Iterator[tuple[str, list[float]]]:
    """For each field, the F1 on the sites that were read, on the others, and on all."""
    rows = [rows[0] if rows else {} for rows in select_rows(pages, "--product")]
    for name in "price", "sku", "availability":
        pairs = [
            (page, row)
            for page, row in zip(pages, rows, strict=True)
            if page["gold"][name] or not only_labelled
        ]
        read = [pair for pair in pairs if fold_of(pair[0]["url"]) < READ_FOLDS]
        held_out = [pair for pair in pairs if fold_of(pair[0]["url"]) >= READ_FOLDS]
        for page, row in read if VERBOSE else []:
            if (name in row or page["gold"][name]) and not value_f1(name, [(page, row)]):
                print(f"  {page['id']} {page['url'][:60]} {row.get(name)} {page['gold'][name][:3]}")
        label = f"{name} ({len(read)} + {len(held_out)} pages)"
        yield label, [value_f1(name, part) for part in (read, held_out, pairs)]


def values_named(data: Any, names: set[str]) -> Iterator[str]:
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        if isinstance(value, dict | list):
            yield from values_named(value, names)
        elif key in names and value:
            yield str(value)


def label_itself(page: Record) -> Record:
    blocks = []
    for block in JSON_LD.findall(page["html"]):
        try:
            blocks.append(json.loads(block, strict=False))
        except ValueError:
            continue
    prices = values_named(blocks, {"price", "lowPrice"})
    states = values_named(blocks, {"availability"})
    gold = {
        "price": [price for price in prices if re.fullmatch(r"[1-9]\d*(\.\d+)?", price)],
        "sku": list(values_named(blocks, {"sku"})),
        "availability": [
            "OutOfStock" if re.search("OutOfStock|SoldOut|Discontinued", state) else "InStock"
            for state in states
        ],
    }
    return page | {"gold": gold, "html": DECLARATIONS.sub("", JSON_LD.sub("", page["html"]))}


def main() -> None:
    sets = [name for name in sys.argv[1:] if name != "-v"] or ["prices", "products", "hidden"]
    for name in sets:
        if name == "prices":
            print(f"prices: {score_prices():.4f}")
            continue
        pages = map(json.loads, lines("products" if name == "products" else "mixed"))
        if name == "hidden":
            pages = map(label_itself, (page for page in pages if page["gold"]["type"] == "product"))
        for field, (read, held_out, both) in score_products(list(pages), name == "hidden"):
            print(f"{name}, {field}: read {read:.3f}, held out {held_out:.3f}, all {both:.3f}")


if __name__ == "__main__":
    main()
