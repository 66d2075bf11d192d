"""The links of the model-labelled front pages, as wash-select gives them."""

import hashlib
import json
import subprocess
from collections.abc import Sequence
from pathlib import Path

from corpus import BUILD, Record, lines

LABELS = Path(__file__).with_name("front_pages.txt")


def key_of(url: str) -> str:
    return hashlib.sha256(url.split("#")[0].encode()).hexdigest()[:8]


def links() -> list[Record]:
    """Nuggets, each with its `gold`."""
    rows = [line.split() for line in LABELS.read_text().splitlines() if line[0] != "#"]
    stories = {page: set(keys) for page, *keys in rows}
    listings = (line for line in lines("mixed") if b'"listing"' in line)
    pages = b"".join(line for line in listings if key_of(json.loads(line)["url"] or "") in stories)
    output = subprocess.check_output([BUILD / "bin/wash-select", "a"], input=pages)
    return [
        {**link, "gold": {"news": key_of(link["href"]) in stories[key_of(link["source"])]}}
        for link in map(json.loads, output.splitlines())
        if link["href"]
    ]


def by_url(judged: Sequence[Record]) -> list[Record]:
    """One for each URL of each page. It is kept if any link to it is."""
    best = sorted(judged, key=lambda link: bool(link["news"]))
    return list({(link["source"], key_of(link["href"])): link for link in best}.values())
