"""Writes the benchmark's inputs, made from the corpus, into the current folder."""

import gzip
import json
from pathlib import Path

from measure import shell

PAGE_SETS = ("world", "mixed", "older", "chinese", "threads")


def warc_record(url: str, page: bytes) -> bytes:
    response = b"HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n" + page
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: {url}\r\n"
        "WARC-Date: 2026-01-01T00:00:00Z\r\nContent-Type: application/http; msgtype=response\r\n"
        f"Content-Length: {len(response)}\r\n\r\n"
    )
    return gzip.compress(head.encode() + response + b"\r\n\r\n", 6)


def write_pages(name: str) -> None:
    Path(name).mkdir()
    with open(f"{name}.ndjson", "rb") as records:
        for number, line in enumerate(records):
            Path(f"{name}/{number:04}.html").write_bytes(json.loads(line)["html"].encode())


def write_long_lists(rows: int) -> None:
    """Inputs on which a careless program takes time in the square of `rows`."""
    numbers = range(rows)
    items = "".join(f"<dt>Item {n}<dd><a href=/{n}>${n}.99</a>" for n in numbers)
    Path(f"list{rows}.html").write_text(f"<h1>Shop</h1><h2>Goods</h2><dl>{items}</dl>")
    sites = "".join(f"s{n},^https?://(www\\.)?site{n}\\.example/,p\n" for n in numbers)
    Path(f"templates{rows}.csv").write_text(f"name,match,selector\n{sites}")
    pages = ({"url": f"https://site{n}.example/a/b", "html": "<p>x"} for n in numbers[::10])
    Path(f"sites{rows}.ndjson").write_text("".join(json.dumps(page) + "\n" for page in pages))
    prices = ({"n": n, "price": f"${n}.99" if n % 3 else f"Was ${n + 9} Now ${n}"} for n in numbers)
    Path(f"prices{rows}.ndjson").write_text("".join(json.dumps(row) + "\n" for row in prices))


def write_all(corpus: Path, demo_site: Path) -> None:
    for name in PAGE_SETS:
        shell(f"zstd -dcq '{corpus}/{name}.ndjson.zst' | copy-records -d gold >{name}.ndjson")
        write_pages(name)
    Path("gbk").mkdir()
    for page in Path("chinese").iterdir():
        label = "<meta charset=gbk>"
        Path("gbk", page.name).write_bytes((label + page.read_text()).encode("gbk", "replace"))
    with open("world.warc.gz", "wb") as archive, open("world.ndjson", "rb") as records:
        for record in map(json.loads, records):
            archive.write(warc_record(record["url"], record["html"].encode()))
    Path("small.html").write_bytes(min(demo_site.glob("2*/*/*/*.html")).read_bytes())
    shell(
        f"""
        for _ in $(seq 10); do cat world.ndjson; done >world10.ndjson
        for _ in $(seq 10); do cat world.warc.gz; done >world10.warc.gz
        wash-density world.ndjson mixed.ndjson >articles.ndjson
        for _ in $(seq 10); do cat articles.ndjson; done >articles10.ndjson
        wash-density --content world.ndjson mixed.ndjson | wash-keywords >entries.ndjson
        wash-density chinese.ndjson >one.ndjson
        for _ in $(seq 20); do cat one.ndjson; done >chinese-articles.ndjson
        wash-select a world.ndjson mixed.ndjson >links.ndjson
        copy-records -p href links.ndjson | grep ^http >addresses.txt
        jq -r .input '{demo_site}/../../cases/date-strings.jsonl' | jq -r .text >one.txt
        for _ in $(seq 2000); do cat one.txt; done >dates.txt
        """
    )


def write_large_pages() -> None:
    def write(path: str, html: str, copies: int = 1) -> None:
        Path(path).write_text((json.dumps({"html": html}) + "\n") * copies)

    row = "<tr><td>{0}</td><td>Name of item {0}</td><td>Some town</td><td>12.50</td></tr>\n"
    table = "<table><tr><th>Id<th>Name<th>Place<th>Sum" + "".join(map(row.format, range(700_000)))
    write("table.ndjson", table)
    write("tables.ndjson", table, 4)
    write("paragraphs.ndjson", "<p>a" * 1_000_000)
    write("refused.ndjson", "<p>a" * 15_000_000)
    write("unclosed.ndjson", "<div>a" * 120_000)
