"""Learns the weights of the signs that wash-isnews sums.

A logistic regression is drawn toward the beliefs of signs.inc, so that a sign which the sets
seldom show keeps a sensible weight.
"""

import json
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import corpus
import front_pages
import news
import numpy as np
import scipy
from bridge import Example, Flags, Floats, Training, answered, load
from scipy.optimize import minimize
from trees import Samples
from views import FEATURES

SIGNS = Path("lib/extract/links/signs.inc")
PULL = 3.0  # toward the beliefs
STORY_WEIGHT = 1.2  # a reader would rather have a stray page than miss a story
# The manual calls these strong evidence: a short link text must not undo them.
FLOORS = {"sign_day": 4.5, "sign_month": 4.4, "sign_slug_4": 3.2, "sign_slug_6": 4.6}
# Their URLs show the sites that the link sets lack, but not all are news.
PAGE_SETS = {"world": 0.2, "asia": 0.5, "blogs": 0.02}
FIRST_SIGN_OF_PLACE = "sign_in_menu"
FRONT_PAGE_WEIGHT = 0.2  # their links are many, and alike within a page


@dataclass
class Weights:
    log_odds: Floats

    def as_text(self, features: list[str]) -> str:
        tenths = zip(features, np.round(self.log_odds * 10).astype(int), strict=True)
        return f"trainer SciPy {scipy.__version__}\n" + "".join(
            f"feature {name} weight {weight}\n" for name, weight in tenths
        )


def link_to(page: Example) -> Example:
    record = {"href": page.record["url"], "gold": {"news": True}}
    return Example.of(page.source, json.dumps(record).encode() + b"\n", record)


def link_on_front_page(link: corpus.Record) -> Example:
    """It is in the fold of the page that holds it."""
    page, line = link["source"], json.dumps(link).encode() + b"\n"
    return Example(news.FRONT_PAGES, line, link, corpus.site_of(page), corpus.fold_of(page))


def read_beliefs() -> Floats:
    found = re.findall(r"^SIGN\((\w+), ([-.\d]+),", SIGNS.read_text(), re.MULTILINE)
    beliefs = {f"sign_{name.lower()}": float(belief) for name, belief in found}
    return np.array([beliefs[name] for name in FEATURES["link_model"]])


def fit_from(start: Floats, samples: Samples, seen: Flags, is_free: Flags) -> Floats:
    beliefs = read_beliefs()
    signs, labels, weights = samples.rows[seen] * 1.0, samples.labels[seen], samples.weights[seen]

    def loss(fitted: Floats) -> tuple[float, Floats]:
        sums = signs @ fitted
        errors = np.logaddexp(0, sums) - labels * sums
        slopes = signs.T @ (weights * (1 / (1 + np.exp(-sums)) - labels))
        drift = fitted - beliefs
        return weights @ errors + PULL * drift @ drift / 2, slopes + PULL * drift

    bounds = [
        ((FLOORS.get(name, 0.1), None) if value > 0 else (None, -0.1)) if free else (value, value)
        for name, value, free in zip(FEATURES["link_model"], start, is_free, strict=True)
    ]
    fitted: Floats = minimize(loss, start, jac=True, bounds=bounds).x
    return fitted


def fit(samples: Samples, is_on_page: Flags, without: int) -> Weights:
    """The signs of a place are fitted last, so a link with none is judged as well as it can be."""
    names, seen = FEATURES["link_model"], samples.folds != without
    of_place = np.arange(len(names)) >= names.index(FIRST_SIGN_OF_PLACE)
    plain = fit_from(read_beliefs(), samples, seen & ~is_on_page, ~of_place)
    return Weights(fit_from(plain, samples, seen & is_on_page, of_place))


def train(training: Training) -> None:
    links = load(*news.SETS) + [
        link_to(page)
        for page in load(*PAGE_SETS)
        if page.record.get("url") and page.gold.get("type") != "forum"
    ]
    links += map(link_on_front_page, front_pages.links())
    set_weights = {**PAGE_SETS, news.FRONT_PAGES: FRONT_PAGE_WEIGHT}
    labels = np.array([link.gold["news"] for link in links], float)
    weights = np.array([set_weights.get(link.source, 1.0) for link in links])
    samples = Samples(
        np.vstack([shown.rows("link_model") for shown in training.show("link", links)]),
        labels,
        weights * np.where(labels, STORY_WEIGHT, 1),
        np.array([link.fold for link in links]),
    )
    is_on_page = np.array([link.source == news.FRONT_PAGES for link in links])
    training.learn("link_model", partial(fit, samples, is_on_page))
    answers = [bool(shown.flags("answer")[0]) for shown in training.show("link", links)]
    print("Links, cross-validated by site")
    news.print_scores(answered(links, "news", answers))
