"""Scores the titles, authors and images of wash-density on the labelled pages."""

from collections.abc import Sequence
from statistics import fmean

from corpus import Record, fold_of, run
from text import WORD, f1

TRAFILATURA_TITLES = {"world": 0.720, "mixed": 0.504, "blogs": 0.611}
CONJUNCTIONS = {"and", "und", "et", "y", "og", "och", "en"}


def same_title(found: str, wanted: str) -> bool:
    return WORD.findall(found.lower()) == WORD.findall(wanted.lower())


def name_words(names: str | list[str]) -> set[str]:
    text = names if isinstance(names, str) else " ".join(names)
    return set(WORD.findall(text.lower())) - CONJUNCTIONS


def same_authors(page: Record) -> bool:
    """All the authors and nothing else, in any order."""
    return name_words(page.get("author", "")) == name_words(page["gold"]["author"])


def title_score(pages: Sequence[Record]) -> float:
    labelled = [page for page in pages if page["gold"].get("title")]
    return fmean(same_title(page.get("title", ""), page["gold"]["title"]) for page in labelled)


def author_score(pages: Sequence[Record]) -> float:
    return fmean(same_authors(page) for page in pages if page["gold"].get("author"))


def image_score(pages: Sequence[Record]) -> float:
    """F1 over all images. A label lists each URL of its image, and counts once."""
    right = found = wanted = 0
    for page in pages:
        urls = {image["url"] for image in page.get("images", [])}
        labels = page["gold"].get("images", [])
        right += sum(any(url.rstrip(",") in urls for url in label["urls"]) for label in labels)
        found += len(urls)
        wanted += len(labels)
    return f1(right / found, right / wanted)


def next_page_score(pages: Sequence[Record]) -> float:
    """Twice the right answers, over the answers and the pages that have a next one."""
    right = sum(page.get("next_url") in page["gold"]["next"] for page in pages)
    return 2 * right / sum(("next_url" in page) + bool(page["gold"]["next"]) for page in pages)


def is_held_out(page: Record) -> bool:
    """The rules for authors and images were shaped on the other sites."""
    return fold_of(page.get("url", "")) >= 3


def print_title_scores(sets: dict[str, list[Record]]) -> None:
    for name, peer in TRAFILATURA_TITLES.items():
        print(f"{name:8} titles   {title_score(sets[name]):.3f}  trafilatura {peer:.3f}")


def main() -> None:
    sets = {name: run(name, "wash-density") for name in TRAFILATURA_TITLES}
    print("Titles, on the pages that the model was trained on; `make train` cross-validates.")
    print_title_scores(sets)
    print("Authors and images, on all sites and on those held out.")
    rows = [(name, "authors", author_score) for name in sets] + [("world", "images", image_score)]
    for name, subject, score in rows:
        held_out = [page for page in sets[name] if is_held_out(page)]
        print(f"{name:8} {subject:8} {score(sets[name]):.3f}  {score(held_out):.3f}")
    bylines = run("bylines", "wash-density")
    held_out = [page for page in bylines if is_held_out(page)]
    print(f"bylines  authors  {author_score(bylines):.3f}  {author_score(held_out):.3f}")
    print("On pages that were all read while the rules were written.")
    print(f"china    authors  {author_score(run('china', 'wash-density')):.3f}")
    print(f"pagers   next_url {next_page_score(run('pagers', 'wash-density')):.3f}")
    for subject in "tags", "section":
        print(f"world    has {subject:8} {fmean(subject in page for page in sets['world']):.3f}")


if __name__ == "__main__":
    main()
