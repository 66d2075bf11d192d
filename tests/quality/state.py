"""Scores the articles that wash-density reads from a page's embedded state.

The corpus has few empty shells. So this takes the pages whose scripts hold their
labelled text, and removes all but their head and those scripts.
"""

import json
import re
import subprocess
from collections.abc import Iterator

from corpus import BUILD, Record, lines
from text import word_f1

SCRIPT = re.compile(r"<script[^>]*>.*?</script>", re.DOTALL)
HEAD_PART = re.compile(r"<title.*?</title>|<meta[^>]*>", re.DOTALL)
PHRASE = re.compile(r"[A-Za-z]+(?: [A-Za-z]+){5}")


def shells(name: str) -> Iterator[Record]:
    for page in map(json.loads, lines(name)):
        phrases = PHRASE.findall(page["gold"].get("text", ""))
        phrases = phrases[:: len(phrases) // 12 or 1]
        scripts = "".join(s for s in SCRIPT.findall(page["html"]) if "ld+json" not in s[:200])
        if len(phrases) >= 5 and sum(p in scripts for p in phrases) > 0.7 * len(phrases):
            head = "".join(HEAD_PART.findall(page["html"]))
            yield {**page, "html": f"{head}<body><div id=app></div>{scripts}<script></script>"}


def main() -> None:
    given = "".join(
        json.dumps(page) + "\n"
        for name in ("mixed", "world", "asia", "web")
        for page in shells(name)
        if page["gold"].get("type", "article") == "article"
    )
    found = subprocess.check_output(BUILD / "bin/wash-density", input=given.encode())
    pages = [json.loads(line) for line in found.splitlines()]
    print(f"Embedded state: word F1 {word_f1(pages):.3f} on {len(pages)} emptied articles")


if __name__ == "__main__":
    main()
