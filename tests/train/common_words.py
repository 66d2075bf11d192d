"""Writes lib/text/words/trained/common_words.txt: how many sites use each word.

The sites of one fold are left out, and quality/tags.py scores on those.
"""

import json
import textwrap
from collections import Counter, defaultdict
from pathlib import Path

from corpus import BUILD, fold_of, pipe, site_of, unpack
from tags import HELD_OUT_FOLD, SETS

OUTPUT = Path("lib/text/words/trained/common_words.txt")
# A word is in the first list whose share of its language's sites it reaches.
SHARES = [0.3, 0.15, 0.08, 0.04, 0.02, 0.01]
FEWEST_SITES = 6
UNSEEN_SITES = 30  # in a language of few pages, one day's news would pass for common words


def words_by_site() -> dict[str, dict[str, list[str]]]:
    """For each language, the keywords of one page of each site."""
    languages: dict[str, dict[str, list[str]]] = defaultdict(dict)
    for name in SETS:
        for line in pipe(unpack(name), [BUILD / "bin/wash-density"], [BUILD / "bin/wash-keywords"]):
            page = json.loads(line)
            if page.get("url") and "language" in page and fold_of(page["url"]) != HELD_OUT_FOLD:
                words = [keyword["word"] for keyword in page.get("keywords", [])]
                languages[page["language"]].setdefault(site_of(page["url"]), words)
    return languages


def main() -> None:
    shares: dict[str, float] = defaultdict(float)
    for sites in words_by_site().values():
        for word, count in Counter(word for words in sites.values() for word in words).items():
            if count >= FEWEST_SITES and not word[0].isdigit():
                shares[word] = max(shares[word], count / (len(sites) + UNSEEN_SITES))
    text = "# Written by tests/train/common_words.py. The commonest words come first.\n"
    for level, (least, most) in enumerate(zip(SHARES, [2.0, *SHARES], strict=False)):
        words = sorted(word for word, share in shares.items() if least <= share < most)
        lines = textwrap.wrap(" ".join(words), 80, break_on_hyphens=False, break_long_words=False)
        text += "\n".join([f"[level{level}]", *lines, ""])
    OUTPUT.write_text(text)


main()
