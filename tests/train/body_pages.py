"""The labelled pages, cut into blocks, with a label and a weight for each block."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import groupby, islice

import manuals
import numpy as np
from body_labels import label_by_snippets, label_by_text
from bridge import Example, Floats, Shown, Training, load
from numpy.typing import NDArray
from page_types import gold_type
from text import SETS

# News matters most. A page of `blogs` has only a few labelled blocks.
WORTH = {"world": 4.0, "mixed": 1.0, "blogs": 0.4, "asia": 1.5, "older": 1.2, "web": 1.0}
WORTH |= {"china": 2.0, "threads": 3.0, "logins": 1.0, "manuals": 1.0}
MANUAL_PAGES = 40  # that are learned from, of each manual
MANUAL_PAGE_SIZE = 150_000

LEAST_FOUND = 0.6  # a page that holds less of its gold teaches nothing


@dataclass
class Page:
    example: Example
    made: str = ""  # how, if it is not a real page
    original: "Page | None" = None  # of a page that has had blocks cut out
    cut: range = range(0)
    found: float = 0  # the share of its gold that is in its blocks
    labels: Floats = field(init=False)
    trusted: Floats = field(init=False)  # the labels that are learned from

    def __post_init__(self) -> None:
        example = self.example
        self.source, self.site, self.fold = example.source, example.site, example.fold
        self.gold = example.gold

    @property
    def kind(self) -> str:
        """Its page_type. The pages of `web` are of all types, and have no label."""
        return "unknown" if self.source == "web" else gold_type(self.gold)

    @property
    def sort(self) -> str:
        if self.made or self.source == "manuals":
            return self.made or "manual"
        return self.kind if self.kind in ("article", "forum", "wall", "unknown") else "other"

    @property
    def type_worth(self) -> float:
        """How much it teaches about its type. Only `mixed` has all types, and sure labels."""
        if self.made:
            return {"cut": 0.1, "bare": 0.4}.get(self.made, 0.3)
        return {"blogs": 0.3, "manuals": 0.3, "older": 0.5, "china": 0.5}.get(self.source, 1.0)

    @property
    def is_emptied(self) -> bool:
        """Whether it has lost its body, or never showed it."""
        return bool(self.original or "text" in self.gold) and not self.targets.any()

    def read(self, shown: Shown) -> None:
        """Takes the view `body_blocks`."""
        self.shown = shown
        self.blocks = shown.texts("texts")
        self.sizes, self.link_sizes, self.holders, self.parents = map(
            shown.numbers, ("sizes", "link_sizes", "holders", "parents")
        )
        self.block_stems, self.box_stems, self.own_stems = map(
            shown.numbers, ("block_stems", "box_stems", "page_stems")
        )

    def label(self) -> None:
        """Sets `labels`, NaN where there is none."""
        if self.original:
            self.labels, self.found = np.delete(self.original.labels, self.cut), self.original.found
            if len(self.labels) != len(self.blocks):  # the cut has joined two blocks
                self.labels, self.found = np.zeros(len(self.blocks)), 0.0
        elif self.source == "blogs":
            sides = self.gold.get("with", []), self.gold.get("without", [])
            self.labels, self.found = label_by_snippets(self.blocks, *sides), 1.0
        else:
            hidden, gold = self.shown.flags("is_hidden").tolist(), self.gold.get("text", "")
            self.labels, self.found = label_by_text(self.blocks, hidden, gold)

    def gold_text(self) -> str:
        if self.original:
            return "\n".join(self.blocks[index] for index in np.flatnonzero(self.labels > 0.5))
        return str(self.gold.get("text", ""))

    def lineage(self, block: int) -> list[int]:
        """The boxes around a block, from the top."""
        boxes = [int(self.holders[block])]
        while boxes[-1]:
            boxes.append(int(self.parents[boxes[-1]]))
        return boxes[::-1]

    def spread_snippets(self, labels: Floats) -> None:
        """Paragraphs amid wanted ones are body, and a branch with an unwanted one is not."""
        wanted, unwanted = np.flatnonzero(labels == 1), np.flatnonzero(labels == 0)
        if len(wanted) < 2:
            return
        parents = self.parents[self.holders]
        amid = np.isin(parents, parents[wanted]) & (self.sizes > 3 * self.link_sizes + 40)
        amid[: wanted[0]] = amid[wanted[-1] :] = False
        labels[amid & np.isnan(labels)] = 1
        trunk = {box for block in wanted for box in self.lineage(block)}
        barren = np.zeros(len(self.parents), bool)
        for block in unwanted[unwanted > wanted[-1]]:
            barren[[box for box in self.lineage(block) if box not in trunk]] = True
        for box, parent in enumerate(self.parents):
            barren[box] |= barren[parent]
        labels[barren[self.holders]] = 0

    def doubt_gaps(self, labels: Floats) -> None:
        """Some gold stops short or skips code: its paragraphs' long siblings teach nothing."""
        parents = self.parents[self.holders]
        body = np.bincount(parents, np.nan_to_num(labels) * self.sizes)
        doubted = (body[parents] > 600) & (self.sizes > 2 * self.link_sizes + 150) & (labels < 0.5)
        if self.sizes @ doubted > 1500:
            labels[doubted] = np.nan

    def weigh(self, site_pages: int) -> None:
        """Sets `weights`: what an error in each block would cost."""
        labels = self.labels.copy()
        if self.found < LEAST_FOUND:
            labels[:] = np.nan
        if self.original and self.found:
            labels = np.delete(self.original.trusted, self.cut)
        elif self.source == "blogs":
            self.spread_snippets(labels)
        else:
            self.doubt_gaps(labels)
        self.trusted = labels
        # wash leaves these out, and only some of the labels do.
        labels[self.shown.flags("is_never_kept")] = 0
        if self.source == "web":
            opening = int(np.argmax((labels > 0.5) & (self.sizes > 100)))
            labels[:opening][labels[:opening] > 0] = np.nan  # a byline and a date
        if self.source in ("asia", "web"):
            labels[self.shown.flags("is_named_caption") & (labels > 0)] = np.nan
        known = ~np.isnan(labels)
        self.targets = np.nan_to_num(labels)
        self.worth = WORTH[self.source] * (1 if self.kind == "article" else 0.7) / site_pages**0.3
        weights = (self.sizes + 10.0) ** 0.8 * known
        self.weights = self.worth * weights / max(float(weights @ self.targets), 250)
        if self.original:
            self.weights *= self.targets.any()
        if self.source == "blogs":
            self.weights = (
                0.6 * self.weights + (not self.made) * ~np.isnan(self.labels) * self.worth / 3
            )


def label_pages(training: Training, pages: list[Page], real: list[Page]) -> None:
    site_pages = Counter(page.site for page in real)
    shown = training.show("body_blocks", [page.example for page in pages])
    for page, seen in zip(pages, shown, strict=True):
        page.read(seen)
        page.label()
        page.weigh(site_pages[page.site] or 1)


@cache
def manual_examples() -> list[Example]:
    """Each manual is a fold of its own."""
    return [
        Example("manuals", json.dumps(page).encode() + b"\n", page, manual[0], fold)
        for fold, manual in enumerate(manuals.MANUALS)
        for page in manuals.pages_of(*manual)
    ]


def unsigned(example: Example) -> Example:
    """Without the name of its generator, which would settle its type and which many lack."""
    return replace(example, line=example.line.replace(b"generator", b"none", 1))


def manuals_to_learn() -> Iterator[Example]:
    for _, pages in groupby(manual_examples(), lambda example: example.site):
        small = (page for page in pages if len(page.line) < MANUAL_PAGE_SIZE)
        yield from map(unsigned, islice(small, MANUAL_PAGES))


def read_pages(training: Training) -> list[Page]:
    examples = [*load(*SETS, "logins"), *manuals_to_learn()]
    pages = sorted(map(Page, examples), key=lambda page: page.fold)
    label_pages(training, pages, pages)
    return pages


def draw(weights: Floats, count: int) -> tuple[NDArray[np.intp], Floats]:
    """About `count` rows, the heavy ones surely, with weights that make up for the rest."""
    level = weights.sum() / count
    for _ in range(20):
        level *= np.minimum(weights / level, 1).sum() / count
    rows = np.flatnonzero(np.random.default_rng(1).random(len(weights)) * level < weights)
    return rows, np.maximum(weights[rows], level)
