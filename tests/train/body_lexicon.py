"""Learns what the stems of lib/extract/body/stems.h weigh, by logistic regression."""

from dataclasses import dataclass

import numpy as np
import scipy
from body_pages import Page, draw
from bridge import Floats, Numbers
from cache import cached
from page_types import TYPES
from scipy import optimize, sparse, special

SCALE = 32
STEM_SIZE = 7  # bytes, under one for the source
LEAST_SITES = 8  # a stem must be on this many, so that none stands for one site
# C divides a page's sum by the root of its number of stems; the quotient is log-odds in 32nds.
TYPE_PENALTY = 0.04
KEPT = 12000


def spell(word: bytes) -> str:
    """Escapes what is not a whole, visible character."""
    return "".join(
        character
        if character.isprintable()
        else "".join(f"\\x{byte:02x}" for byte in character.encode(errors="surrogateescape"))
        for character in word.decode(errors="surrogateescape")
    )


@dataclass
class Words:
    """Written as lib/extract/body/compile/lexicon_file.h describes."""

    stems: Numbers
    weights: Numbers
    sources: list[str]

    def as_text(self, features: list[str]) -> str:
        lines = [
            f"# The trainer was SciPy {scipy.__version__}. The most telling stems come first.",
            f"# source, stem, and weights for: body, inner, {', '.join(TYPES)}",
        ]
        for stem, weights in zip(self.stems.tolist(), self.weights.tolist(), strict=True):
            word = stem.to_bytes(STEM_SIZE + 1, "little")
            spelling = spell(word[:STEM_SIZE].rstrip(b"\0"))
            lines.append(" ".join([self.sources[word[STEM_SIZE]], spelling, *map(str, weights)]))
        return "\n".join(lines) + "\n"


@dataclass
class Problem:
    """A regression on counts of stems, and on `known` things that need no stems to say them."""

    counts: sparse.csr_matrix
    known: Floats
    labels: Floats
    weights: Floats
    folds: Numbers
    penalty: float

    @cached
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


def count_stems(lists: Numbers, vocabulary: Numbers) -> sparse.csr_matrix:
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
        """Pages that were made teach only their type."""
        typed = [p for p in pages if p.kind != "unknown" and p.made in ("", "wall", "story")]
        pages = [page for page in pages if not page.made]
        stems = [np.unique(np.r_[p.block_stems, p.box_stems, p.own_stems]) for p in pages]
        sites: dict[str, list[Numbers]] = {}
        for page, own in zip(pages, stems, strict=True):
            sites.setdefault(page.site, []).append(own[1:])
        by_site = [np.unique(np.concatenate(lists)) for lists in sites.values()]
        vocabulary, counts = np.unique(np.concatenate(by_site), return_counts=True)
        self.vocabulary = vocabulary[counts >= LEAST_SITES]
        self.sites = counts[counts >= LEAST_SITES]
        self.problems = [*zip(self.of_text(pages), self.of_names(pages), strict=True)]
        self.kinds = self.of_kinds(typed)
        self.sources = pages[0].shown.texts("stem_sources")

    def pose(
        self, stems: list[Numbers], rows: list[Floats], folds: list[int], penalty: float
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
        def stems(page: Page) -> Numbers:
            blocks = np.cumsum(page.block_stems == 0) - (page.block_stems == 0)
            of_text = page.block_stems[page.shown.flags("is_scored")[blocks]]
            every: Numbers = np.unique(np.concatenate([of_text, page.box_stems, page.own_stems]))
            return np.flip(every)  # so that the zero comes last

        lists = [stems(page) for page in pages]
        counts = count_stems(np.concatenate(lists), self.vocabulary)
        counts = sparse.diags(1 / np.sqrt(counts.getnnz(1) + 1)) @ counts
        known = np.zeros((len(pages), 0))
        weights = np.array([page.type_worth for page in pages])
        folds = np.array([page.fold for page in pages])
        kinds = np.array([page.kind for page in pages])
        return [
            Problem(counts, known, (kinds == kind) * 1.0, weights, folds, TYPE_PENALTY)
            for kind in TYPES
        ]

    def fit(self, without: int) -> Words:
        """Learned from all folds but one."""
        columns = [text.solve(without) + names.solve(without) for text, names in self.problems]
        columns += [kind.solve(without) for kind in self.kinds]
        weights = np.clip(np.round(np.column_stack(columns) * SCALE), -127, 127).astype(int)
        shares = np.r_[1, 1, np.full(len(TYPES), 0.05)]
        order = np.argsort(-(weights**2 @ shares) * np.sqrt(self.sites), kind="stable")[:KEPT]
        return Words(self.vocabulary[order], weights[order], self.sources)
