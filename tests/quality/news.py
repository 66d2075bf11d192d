"""Scores wash-isnews on the labelled links, beside its peers."""

import json
import subprocess
from collections.abc import Sequence
from statistics import fmean

import front_pages
from corpus import BUILD, Record, run

PEERS = {
    "links": "storysniffer's method 0.944, newspaper4k 0.856, news-url 0.783",
    "links-world": "storysniffer's method 0.922, newspaper4k 0.838, news-url 0.801",
}
SETS = tuple(PEERS)
FRONT_PAGES = "front pages"


def link_f1(links: Sequence[Record]) -> float:
    right = sum(link["news"] and link["gold"]["news"] for link in links)
    return float(2 * right / sum(link["news"] + link["gold"]["news"] for link in links))


def print_scores(sets: dict[str, list[Record]]) -> None:
    """In a set of pages, every one is a story."""
    for name, links in sets.items():
        if name in PEERS:
            print(f"{name:20} {'F1':10} {link_f1(links):.4f}  {PEERS[name]}")
        elif name == FRONT_PAGES:
            print(f"{name:20} {'F1':10} {link_f1(front_pages.by_url(links)):.4f}")
        else:
            print(f"{name:20} {'recall':10} {fmean(link['news'] for link in links):.4f}")


def judge_front_pages() -> list[Record]:
    links = "".join(json.dumps(link) + "\n" for link in front_pages.links())
    output = subprocess.check_output([BUILD / "bin/wash-isnews", "--all"], input=links.encode())
    return list(map(json.loads, output.splitlines()))


if __name__ == "__main__":
    print("Links, on the sets that the weights were fitted to; `make train` cross-validates.")
    print_scores({name: run(name, "wash-isnews", "--all") for name in (*SETS, "world")})
    print_scores({FRONT_PAGES: judge_front_pages()})
