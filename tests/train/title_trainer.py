"""Learns which of its candidates is a page's title."""

import article
import numpy as np
from bridge import Training, answered, load
from trees import Trees, fit_choice

# News and blogs matter most, and are the smaller sets.
WEIGHTS = {"world": 5.0, "mixed": 1.0, "blogs": 2.0}
SETTINGS = {
    "num_trees": 150,
    "learning_rate": 0.15,
    "num_leaves": 12,
    "min_data_in_leaf": 30,
    "feature_fraction": 0.5,
    "lambda_l2": 10,
    "extra_trees": True,
}


def train(training: Training) -> None:
    pages = [page for page in load(*WEIGHTS) if page.gold.get("title")]
    shown = training.show("title", pages)
    labels = [
        np.array([article.same_title(text, page.gold["title"]) for text in seen.texts("texts")])
        for page, seen in zip(pages, shown, strict=True)
    ]

    def fit(without: int) -> Trees:
        used = [at for at, page in enumerate(pages) if page.fold != without and labels[at].any()]
        return fit_choice(
            [shown[at].rows("title_model") for at in used],
            [labels[at].astype(float) for at in used],
            [WEIGHTS[pages[at].source] for at in used],
            SETTINGS,
        )

    training.learn("title_model", fit)
    titles = [seen.text("answer") for seen in training.show("title", pages)]
    print("Titles, cross-validated by site")
    article.print_title_scores(answered(pages, "title", titles))
