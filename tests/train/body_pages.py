"""The labelled pages, in folds by site, as tests/tools/body-trace.c shows them."""

import json
import subprocess
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from body_labels import label_by_snippets, label_by_text
from corpus import BUILD, FOLDS, Record, fold_of, records, site_of
from numpy.typing import NDArray
from text import SETS
from trees import Floats

FOLDER = BUILD / "train"
ARRAYS = {"words": 6, "density": 2, "first": 2, "second": 3, "choice": 3}
HIDDEN, HEADLINE, CAPTION = 1, 2, 4  # enum block_flag
# News matters most. A page of `blogs` has only a few labelled blocks.
WORTH = {"world": 3.0, "mixed": 1.0, "blogs": 0.4, "asia": 1.5}

LEAST_FOUND = 0.6  # a page that holds less of its gold teaches nothing


@dataclass
class Page:
    source: str
    site: str
    fold: int
    record: Record
    made: str = ""  # how, if it is not a real page
    original: "Page | None" = None  # of a page that has had blocks cut out
    cut: range = range(0)
    found: float = 0  # the share of its gold that is in its blocks
    labels: Floats = field(init=False)
    trusted: Floats = field(init=False)  # the labels that are learned from

    @property
    def kind(self) -> str:
        return str(self.record["gold"].get("type", "article"))

    @property
    def sort(self) -> str:
        return self.made or (self.kind if self.kind in ("article", "forum") else "other")

    def read(self, arrays: list[bytes]) -> None:
        """Takes the arrays of the stage `words`."""
        self.blocks = arrays[0].decode().split("\n")[:-1]
        table = np.frombuffer(arrays[1], np.int64).reshape(-1, 5).T
        self.sizes, self.link_sizes, self.flags, self.holders, self.captions = table
        self.parents = np.frombuffer(arrays[2], np.int64)
        self.block_stems, self.box_stems, self.own_stems = (
            np.frombuffer(array, np.uint64) for array in arrays[3:]
        )

    def label(self) -> None:
        """Sets `labels`, NaN where there is none."""
        gold = self.record["gold"]
        if self.original:
            self.labels, self.found = np.delete(self.original.labels, self.cut), self.original.found
            if len(self.labels) != len(self.blocks):  # the cut has joined two blocks
                self.labels, self.found = np.zeros(len(self.blocks)), 0.0
        elif self.source == "blogs":
            sides = gold.get("with", []), gold.get("without", [])
            self.labels, self.found = label_by_snippets(self.blocks, *sides), 1.0
        else:
            hidden = (self.flags & HIDDEN > 0).tolist()
            self.labels, self.found = label_by_text(self.blocks, hidden, gold.get("text", ""))

    def gold_text(self) -> str:
        if self.original:
            return "\n".join(self.blocks[index] for index in np.flatnonzero(self.labels > 0.5))
        return str(self.record["gold"]["text"])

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
        labels[self.flags & (HEADLINE | CAPTION) > 0] = 0
        if self.source == "asia":
            labels[(self.captions > 0) & (labels > 0)] = np.nan
        known = ~np.isnan(labels)
        self.targets = np.nan_to_num(labels)
        self.worth = WORTH[self.source] * (1 if self.kind == "article" else 0.7) / site_pages**0.3
        weights = (self.sizes + 10.0) ** 0.8 * known
        self.weights = self.worth * weights / max(weights @ self.targets, 250)
        if self.original:
            self.weights *= self.targets.any()
        if self.source == "blogs":
            self.weights = (
                0.6 * self.weights + (not self.made) * ~np.isnan(self.labels) * self.worth / 3
            )


def write_folds() -> list[Page]:
    """Writes a file of records for each fold, and lists their pages in order."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    files = [(FOLDER / f"{fold}.ndjson").open("w") for fold in range(FOLDS)]
    pages = []
    for source in SETS:
        for record in records(source):
            address = record.get("url") or record["id"]
            page = Page(source, site_of(address), fold_of(address), record)
            shown = {"url": record.get("url"), "html": record.pop("html")}
            print(json.dumps(shown, ensure_ascii=False), file=files[page.fold])
            pages.append(page)
    for file in files:
        file.close()
    return sorted(pages, key=lambda page: page.fold)


def trace(stage: str, models: list[bytes]) -> list[list[bytes]]:
    """The arrays of each page, as the model for its fold sees it."""
    arrays = []
    for fold, model in enumerate(models):
        path = FOLDER / f"{fold}.model"
        path.write_bytes(model)
        command: list[str | Path] = [BUILD / "tools/body-trace", stage, path]
        with (FOLDER / f"{fold}.ndjson").open() as source:
            output = subprocess.run(command, stdin=source, stdout=subprocess.PIPE, check=True)
        at = 0
        while at < len(output.stdout):
            size = int(np.frombuffer(output.stdout, np.uint32, 1, at)[0])
            arrays.append(output.stdout[at + 4 : at + 4 + size])
            at += 4 + size
    count = ARRAYS[stage]
    return [arrays[at : at + count] for at in range(0, len(arrays), count)]


def read_pages(pages: list[Page], model: bytes) -> None:
    site_pages = Counter(page.site for page in pages if not page.made)
    for page, arrays in zip(pages, trace("words", [model] * FOLDS), strict=True):
        page.read(arrays)
        if not hasattr(page, "labels"):
            page.label()
            page.weigh(site_pages[page.site] or 1)


def draw(weights: Floats, count: int) -> tuple[NDArray[np.intp], Floats]:
    """About `count` rows, the heavy ones surely, with weights that make up for the rest."""
    level = weights.sum() / count
    for _ in range(20):
        level *= np.minimum(weights / level, 1).sum() / count
    rows = np.flatnonzero(np.random.default_rng(1).random(len(weights)) * level < weights)
    return rows, np.maximum(weights[rows], level)
