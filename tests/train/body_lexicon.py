"""Learns what the stems of lib/extract/body/stems.h weigh, by logistic regression."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from body_pages import Page, draw
from numpy.typing import NDArray
from scipy import optimize, sparse, special
from trees import Floats

Hashes = NDArray[np.uint64]
BITS = 14
SCALE = 32
NAME, TEXT = 1, 2  # enum stem_source
LONG, LONG_SIZE = 8, 10
ENTRY = np.dtype([("check", "=u2"), ("hint", "u1"), ("weights", "i1", 4), ("padding", "u1")])
LEAST_SITES = 8  # a stem must be on this many, so that none stands for one site
KIND_SCALE = 4
SHORT_SIZE = 64  # as in lib/extract/body/body_work.h
KEPT = 7000


def hash_of(word: str) -> int:
    """stem_hash, of a word of body-hints.txt."""
    source, word = (TEXT, word[1:]) if word[0] == "=" else (NAME, word)
    source += LONG if source == NAME and len(word) >= LONG_SIZE else 0
    stem = int.from_bytes(word.encode()[:7], "little") | source << 56
    return (stem ^ stem >> 29) * 0x9E3779B97F4A7C15 % 2**64


def read_hints() -> dict[int, int]:
    lines = Path(__file__).with_name("body-hints.txt").read_text().splitlines()
    lists = [line.split()[1:] for line in lines if not line.startswith("#")]
    return {hash_of(word): hint for hint, words in enumerate(lists, 1) for word in words}


def make_table(weights: dict[int, list[int]]) -> NDArray[np.void]:
    """Hints take their slots first, and then the stems in their order. Slot 0 stays empty."""
    table = np.zeros((1 << BITS) + 1, ENTRY)
    hints = read_hints()
    for stem in dict.fromkeys([*hints, *weights]):
        home = stem >> 64 - BITS
        for slot in (home, home + 1):
            if slot and not table["check"][slot]:
                entry = stem >> 32 & 0xFFFF | 1, hints.get(stem, 0), weights.get(stem, 0), 0
                table[slot] = entry
                break
    return table


def table_as_c(table: NDArray[np.void]) -> list[str]:
    items, last = [], -2
    for slot in np.flatnonzero(table["check"]):
        check, hint, weights, _ = table[slot]
        numbers = ",".join(map(str, np.trim_zeros(weights, "b"))) or "0"
        place = "" if slot == last + 1 else f"[{slot}]="
        items.append(f"{place}{{{check},{hint},{{{numbers}}}}},")
        last = slot
    return items


@dataclass
class Problem:
    """A regression on counts of stems, and on `known` things that need no stems to say them."""

    counts: sparse.csr_matrix
    known: Floats
    labels: Floats
    weights: Floats
    folds: NDArray[np.int64]
    penalty: float

    def solve(self, without: int) -> Floats:
        weights = self.weights * (self.folds != without)
        known = np.column_stack([self.known, np.ones(len(weights))])
        matrix = sparse.hstack([self.counts, known], format="csr")
        penalties = np.r_[np.full(self.counts.shape[1], self.penalty), np.zeros(known.shape[1])]
        # Scaling by the curvature lets a few dozen steps suffice.
        scale = 1 / np.sqrt(matrix.power(2).T @ weights / 6 + penalties + 1e-9)

        def loss(scaled: Floats) -> tuple[float, Floats]:
            x = scaled * scale
            odds = matrix @ x
            value = weights @ (np.logaddexp(0, odds) - self.labels * odds) + penalties @ x**2 / 2
            slope = matrix.T @ (weights * (special.expit(odds) - self.labels)) + penalties * x
            return value, slope * scale

        start = np.zeros(len(scale))
        best = optimize.minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 30})
        return np.asarray(best.x * scale)[: self.counts.shape[1]]


def count_stems(lists: Hashes, vocabulary: Hashes) -> sparse.csr_matrix:
    """A row for each list of stems; a zero ends a list."""
    rows = np.cumsum(lists == 0)
    columns = np.minimum(np.searchsorted(vocabulary, lists), len(vocabulary) - 1)
    known = vocabulary[columns] == lists
    cells = np.ones(known.sum()), (rows[known], columns[known])
    return sparse.csr_matrix(cells, shape=(rows[-1], len(vocabulary)))


def amid_body(page: Page) -> Floats:
    """1 for the blocks from a little before the first of the body to a little after the last."""
    body = np.flatnonzero(page.targets > 0.5)
    amid = np.zeros(len(page.targets))
    if len(body):
        margin = 25 if page.source == "blogs" else 6
        amid[max(body[0] - margin, 0) : body[-1] + margin] = 1
    return amid


def box_rows(page: Page) -> Floats:
    """For each box: its share of body, its weight, its weight amid the body, its size."""
    sums = np.zeros((len(page.parents), 4))
    columns = page.weights * page.targets, page.weights, page.weights * amid_body(page), page.sizes
    np.add.at(sums, page.holders, np.column_stack(columns))
    for box in range(len(sums) - 1, 0, -1):
        sums[page.parents[box]] += sums[box]
    body, weight, amid, size = sums.T
    share = body / (weight + 1e-12)
    worth = np.sqrt(np.minimum(weight, page.worth) * page.worth) / 10
    inner = worth * (amid > weight / 2) * (body < 0.6 * body[0])
    return np.column_stack([share, worth, inner, np.log(size + 1) - 5])


class Lexicon:
    def __init__(self, pages: list[Page]) -> None:
        stems = [np.unique(np.r_[p.block_stems, p.box_stems, p.own_stems]) for p in pages]
        sites: dict[str, list[Hashes]] = {}
        for page, own in zip(pages, stems, strict=True):
            sites.setdefault(page.site, []).append(own[1:])
        by_site = [np.unique(np.concatenate(lists)) for lists in sites.values()]
        vocabulary, counts = np.unique(np.concatenate(by_site), return_counts=True)
        self.vocabulary = vocabulary[counts >= LEAST_SITES]
        self.sites = counts[counts >= LEAST_SITES]
        self.problems = [*zip(self.of_text(pages), self.of_names(pages), strict=True)]
        self.kinds = self.of_kinds(pages)

    def pose(
        self, stems: list[Hashes], rows: list[Floats], folds: list[int], penalty: float
    ) -> list[Problem]:
        """Two problems, from rows of a label, two weights and what else is known."""
        counts = count_stems(np.concatenate(stems), self.vocabulary)
        table = np.concatenate(rows)
        fold = np.repeat(folds, [len(part) for part in rows])
        problems = []
        for column in (1, 2):
            drawn, weights = draw(table[:, column] * (counts.getnnz(1) > 0), 120_000)
            known, labels = table[drawn, 3:], table[drawn, 0]
            problems.append(Problem(counts[drawn], known, labels, weights, fold[drawn], penalty))
        return problems

    def of_text(self, pages: list[Page]) -> list[Problem]:
        def rows(page: Page) -> Floats:
            size = np.log(page.sizes + 1.0) - 4
            links = page.link_sizes / page.sizes
            inner = page.weights * amid_body(page)
            return np.column_stack([page.targets, page.weights, inner, size, size**2, links])

        folds = [page.fold for page in pages]
        return self.pose([page.block_stems for page in pages], [*map(rows, pages)], folds, 1.0)

    def of_names(self, pages: list[Page]) -> list[Problem]:
        folds = [page.fold for page in pages]
        return self.pose([page.box_stems for page in pages], [*map(box_rows, pages)], folds, 2.0)

    def of_kinds(self, pages: list[Page]) -> list[Problem]:
        def stems(page: Page) -> Hashes:
            blocks = np.cumsum(page.block_stems == 0) - (page.block_stems == 0)
            of_text = page.block_stems[page.sizes[blocks] >= SHORT_SIZE]
            every: Hashes = np.unique(np.concatenate([of_text, page.box_stems, page.own_stems]))
            return np.flip(every)  # so that the zero comes last

        lists = [stems(page) for page in pages]
        counts = count_stems(np.concatenate(lists), self.vocabulary)
        known = np.zeros((len(pages), 0))
        weights = np.array([page.worth for page in pages])
        folds = np.array([page.fold for page in pages])
        return [
            Problem(
                counts, known, np.array([p.kind == kind for p in pages]) * 1.0, weights, folds, 20
            )
            for kind in ("article", "forum")
        ]

    def fit(self, without: int) -> NDArray[np.void]:
        """The table, learned from all folds but one."""
        columns = [text.solve(without) + names.solve(without) for text, names in self.problems]
        # These weights are small and many, so they are kept to a finer step.
        columns += [kind.solve(without) * KIND_SCALE for kind in self.kinds]
        weights = np.clip(np.round(np.column_stack(columns) * SCALE), -127, 127).astype(int)
        order = np.argsort(-(weights**2).sum(1) * np.sqrt(self.sites), kind="stable")[:KEPT]
        return make_table({int(self.vocabulary[i]): weights[i].tolist() for i in order})
