"""Says of each block how much of it is body, given a page's gold text or snippets."""

from collections import defaultdict

import numpy as np
from bridge import Floats
from cache import cached
from text import tokens

RUN = 4
PLACES = 12  # of the gold that are tried for one run of the page


def common_runs(page: list[str], gold: list[str]) -> list[tuple[int, int, int]]:
    """The length, and the places in the page and the gold, of each maximal common run."""
    places = defaultdict(list)
    for at in range(len(gold) - RUN + 1):
        places[tuple(gold[at : at + RUN])].append(at)
    found = []
    for start in range(len(page) - RUN + 1):
        for at in places.get(tuple(page[start : start + RUN]), [])[:PLACES]:
            if start and at and page[start - 1] == gold[at - 1]:
                continue
            size, room = RUN, min(len(page) - start, len(gold) - at)
            while size < room and page[start + size] == gold[at + size]:
                size += 1
            found.append((size, start, at))
    return found


class Alignment:
    """Pairs the words of a page with those of its gold, each at most once."""

    def __init__(self, blocks: list[str], hidden: list[bool], gold: str) -> None:
        self.blocks = [tokens(block) for block in blocks]
        self.lines = [tokens(line) for line in gold.split("\n")]
        self.starts = np.cumsum([0] + [len(block) for block in self.blocks])
        self.used = np.zeros(self.starts[-1], bool)
        self.place = np.full(sum(map(len, self.lines)), -1)  # in the page, by word of the gold
        self.pair_runs(np.repeat(hidden, np.diff(self.starts)).tolist())
        self.pair_short_lines()

    def pair_runs(self, hidden: list[bool]) -> None:
        """The longest first; of equal ones, one that is seen, and near the longest of all."""
        page = [word for block in self.blocks for word in block]
        gold = [word for line in self.lines for word in line]
        found = common_runs(page, gold)
        _, anchor, anchor_at = max(found, key=lambda run: (run[0], -run[1]), default=(0, 0, 0))
        found.sort(key=lambda r: (-r[0], hidden[r[1]], abs(r[1] - r[2] - anchor + anchor_at)))
        for size, start, at in found:
            free = np.flatnonzero(~self.used[start : start + size] & (self.place[at:][:size] < 0))
            if len(free) >= RUN:
                self.used[start + free] = True
                self.place[at + free] = start + free

    def pair_short_lines(self) -> None:
        """A line too short for a run takes the equal block nearest to its neighbours."""
        equal = defaultdict(list)
        for block, start in zip(self.blocks, self.starts, strict=False):
            equal[tuple(block)].append(int(start))
        paired = np.flatnonzero(self.place >= 0)
        at = 0
        for line in self.lines:
            if line and len(paired) and self.place[at : at + len(line)].max() < 0:
                near = self.place[paired[min(int(np.searchsorted(paired, at)), len(paired) - 1)]]
                free = [start for start in equal[tuple(line)] if not self.used[start]]
                if free:
                    start = min((abs(start - near), start) for start in free)[1]
                    self.used[start : start + len(line)] = True
                    self.place[at : at + len(line)] = start
            at += len(line)


@cached
def label_by_text(blocks: list[str], hidden: list[bool], gold: str) -> tuple[Floats, float]:
    """Each block's share of gold words, and the share of the gold that was found."""
    alignment = Alignment(blocks, hidden, gold)
    used = np.diff(np.concatenate([[0], np.cumsum(alignment.used)])[alignment.starts])
    words = np.diff(alignment.starts)
    labels = np.where(words > 0, used / np.maximum(words, 1), np.nan)
    return labels, float(np.mean(alignment.place >= 0)) if len(alignment.place) else 0.0


def label_by_snippets(blocks: list[str], wanted: list[str], unwanted: list[str]) -> Floats:
    """1 or 0 for the blocks that hold a snippet, and NaN for the rest."""
    labels = np.full(len(blocks), np.nan)
    for label, snippets in ((0, unwanted), (1, wanted)):
        for snippet in snippets:
            snippet = " ".join(snippet.split())
            holders = [index for index, block in enumerate(blocks) if snippet in block]
            if snippet and (label == 0 or len(holders) == 1):
                labels[holders[:3]] = label
    return labels
