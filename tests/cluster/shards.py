"""Writes four WARC archives into a folder, with repeats planted across them.

Prints the URLs that a corpus should keep.
"""

import gzip
import random
import sys
from pathlib import Path

random.seed(1)
FUNCTION_WORDS = ["the", "of", "and", "to", "in", "that", "with", "for"]


def story() -> list[str]:
    words = []
    for number in range(1, 301):
        words.append(random.choice(FUNCTION_WORDS))
        word = "".join(random.choices("abcdefghilmnoprstu", k=6))
        words.append(word + (".</p><p>" if number % 30 == 0 else ""))
    return words


def record(url: str, words: list[str]) -> bytes:
    page = f"<html lang=en><title>A story</title><article><p>{' '.join(words)}</article>".encode()
    head = (
        f"WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: {url}\r\n"
        f"WARC-Record-ID: <urn:{url}>\r\nWARC-Date: 2026-01-01T00:00:00Z\r\n"
        f"Content-Type: text/html\r\nContent-Length: {len(page)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + page + b"\r\n\r\n")


shards: list[list[bytes]] = [[] for _ in range(4)]
for number in range(120):
    words, url = story(), f"https://example.com/{number}"
    shards[number % 2].append(record(url, words))
    print(url)
    if number % 3 == 0:
        shards[2].append(record(f"https://example.org/copy/{number}", words))
    if number % 4 == 0:
        edited = ["Updated", *words[:200], "today", *words[203:]]
        shards[3].append(record(f"https://example.net/edit/{number}", edited))
shards[0].append(record("https://example.com/short", ["Too", "short."]))
shards[1].append(record("https://example.com/torn", story())[:200])
for number, records in enumerate(shards):
    Path(sys.argv[1], f"{number}.warc.gz").write_bytes(b"".join(records))
