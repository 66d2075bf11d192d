"""Measures what the sizes of text and links are worth alone, once menus are out.

It has no lexicon, and one round of trees. Nothing is shipped.
"""

from functools import partial

import numpy as np
import text
from body_made import with_made_pages
from body_pages import read_pages
from body_trainer import FIRST, block_samples
from bridge import Training, answered
from trainers import TRAINERS
from views import FEATURES

MODEL = "body_first_model"


def train(training: Training) -> None:
    training.shipped = TRAINERS["title"].shipped()
    pages = with_made_pages(training, read_pages(training))
    shown = training.show("body_first", [page.example for page in pages])
    samples = block_samples(pages, shown, "first", training.is_rough)
    samples.rows *= np.array([name.startswith("density.") for name in FEATURES[MODEL]])
    training.learn(MODEL, partial(samples.fit, FIRST))
    news, texts = [], []
    for page, seen in zip(pages, shown, strict=True):
        if page.source == "world" and not page.made:
            kept = seen.numbers("blocks")[training.score(MODEL, page.fold, seen.rows(MODEL)) > 0]
            news.append(page.example)
            texts.append("\n".join(page.blocks[index] for index in kept))
    score = text.run_f1(answered(news, "text", texts)["world"])
    print(f"world, by text density alone: {score:.4f}")
