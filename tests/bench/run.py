"""Times every command beside its peers. Arguments choose groups by name.

A peer that is not on PATH (or, for JavaScript, on NODE_PATH) is skipped by name.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from fetch_options import fetch_options
from inputs import write_all, write_large_pages, write_long_lists
from measure import Contender, compare, shell
from recipes import recipes

HERE = Path(__file__).resolve().parent
XMLLINT = "xmllint --html --nonet --recover --nowarning"
CLEANING = (
    "wash-keywords -j1 --quality | wash-feed -j1 --where 'page_type!=wall' --where '!flaws'"
    " --unique=text -o corpus.jsonl.zst"
)
SAMPLE = "world/00[01]?.html"


def wash(line: str, files: str) -> Contender:
    return Contender(line, f"{line} -j1 {files}")


def xmllint(name: str) -> Contender:
    return Contender("xmllint, parsing only", f"{XMLLINT} --noout {name}/* 2>/dev/null")


def floor(files: str) -> Contender:
    return Contender("reading and writing the records", f"copy-records -j1 -d html {files}")


def jq(files: str) -> Contender:
    return Contender("jq -c .", f"jq -c . {files}")


def per_page(name: str, command: str) -> Contender:
    program = command.split()[0]
    line = f"{program} --version >/dev/null; for f in world/*; do {command} <$f; done"
    return Contender(f"{name}, a process a page", line)


def javascript(name: str, peer: str, module: str) -> Contender:
    probe = f"node -e 'require(\"{module}\")'"
    if subprocess.run(probe, shell=True, capture_output=True).returncode:
        return Contender(name, module)
    sizes = [sum(page.stat().st_size for page in Path().glob(p)) for p in ("world/*", SAMPLE)]
    line = f"node '{HERE}/peers.js' {peer} {SAMPLE}"
    return Contender(f"{name}, scaled from 20 pages", line, scale=sizes[0] / sizes[1])


def pages() -> None:
    for name in ("world", "mixed", "older", "chinese"):
        lines = ["wash-density", "wash-density --markdown", "wash-density --content"]
        lines += [
            "wash-density --markdown --content",
            "wash-density --posts",
            "wash-density --sections --markdown",
            "wash-date",
            "wash-select p",
            "wash-select a",
        ]
        contenders = [xmllint(name), floor(f"{name}.ndjson")]
        contenders += [wash(line, f"{name}.ndjson") for line in lines]
        if name == "world":
            contenders += [
                per_page("pup p", "pup 'p text{}'"),
                per_page("htmlq p", "htmlq -t p"),
                javascript("goldwasher", "goldwasher", "goldwasher"),
                javascript("Readability.js", "readability", "@mozilla/readability"),
            ]
        compare(f"Pages: {name}", contenders)
    posts = wash("wash-density --posts", "threads.ndjson")
    compare("Pages: threads", [xmllint("threads"), posts])
    compare("Pages: saved in GBK", [xmllint("gbk"), wash("wash-density", "gbk/*")])


def selecting() -> None:
    lines = ["'div:has(> p) a'", "li -f name=a -f link=a@href", "p --html", "p -s the"]
    lines += ["--rows", "--product", "--table", "--data"]
    lines += ["--page", "--suggest"]
    contenders = [wash(f"wash-select {line}", "world.ndjson") for line in lines]
    compare("Selecting: world", [xmllint("world"), *contenders])
    # A few of its pages are walls, which --product refuses.
    contenders = [
        replace(wash(f"wash-select {mode}", "mixed.ndjson"), may_fail=mode == "--product")
        for mode in ("--rows", "--product")
    ]
    compare("Scraping: mixed", [xmllint("mixed"), *contenders])
    peer = Contender("xmllint --xpath //p", f"{XMLLINT} --xpath //p world/* 2>/dev/null || true")
    compare("XPath: world", [peer, wash("wash-select --xpath //p", "world.ndjson")])


def records() -> None:
    for name in ("articles", "chinese-articles"):
        files = f"{name}.ndjson"
        lines = ["wash-keywords", "wash-keywords --top 10", "wash-keywords --total"]
        lines += [
            f"wash-keywords --{name}" for name in ("phrases --top 10", "quality", "fingerprint")
        ]
        compare(f"Keywords: {name}", [jq(files), floor(files), *(wash(w, files) for w in lines)])
    files = "links.ndjson"
    compare("Links", [jq(files), floor(files), wash("wash-isnews", files)])
    for line, files in (("wash-isnews", "addresses.txt"), ("wash-date", "dates.txt")):
        count = Path(files).read_bytes().count(b"\n")
        costs = compare(f"Plain lines: {files}", [floor(files), wash(line, files)])
        print(f"  {count / costs[line].cpu:,.0f} lines a second")


def feeds() -> None:
    files = "entries.ndjson"
    lines = [f"-f {name}" for name in "json ndjson xml atom rss jsonfeed csv tsv markdown".split()]
    lines += ["-o entries.sqlite", "--output-dir feeds -n 50", "-o entries.jsonl.zst"]
    lines += ["--where 'confidence>0.5'", "--sort title", "--unique", "--unique=text"]
    contenders = [wash(f"wash-feed {line}", files) for line in lines]
    archive = f"wash-feed -j1 --archive archive.ndjson -n 50 -f atom {files}"
    compare(
        "Feeds: articles with content and keywords",
        [jq(files), floor(files), *contenders, Contender("wash-feed --archive -n 50", archive)],
    )
    shell(f"wash-feed -o entries.atom {files}")
    readers = ["xmllint --noout", "wash-fetch --feed"]
    compare("Reading a feed", [Contender(line, f"{line} entries.atom") for line in readers])


def archives() -> None:
    article = json.loads(Path("entries.ndjson").read_text().partition("\n")[0])

    def write(path: str, numbers: range) -> None:
        with open(path, "w") as file:
            for n in numbers:
                own = {"url": f"https://example.com/{n}", "status": 200, "title": f"Story {n}"}
                own |= {"published": "2024-03-12", "visited": "2024-03-12T09:30:00Z"}
                print(json.dumps({**own, **article, **own}), file=file)

    write("old.ndjson", range(100_000))
    shell("wash-feed --archive large.ndjson -n0 -fndjson old.ndjson")
    Path("old.ndjson").unlink()
    write("new.ndjson", range(100_000, 100_020))
    size = Path("large.ndjson").stat().st_size
    add = "wash-feed --archive large.ndjson -n 50 -f atom new.ndjson"
    compare(
        f"20 stories into an archive of 100,000 ({size // 10**6} MB)",
        [
            Contender("wc -l", "wc -l large.ndjson"),
            Contender("wash-feed --archive -n 50", f"{add} && truncate -s {size} large.ndjson"),
        ],
    )
    Path("large.ndjson").unlink()


def startup() -> None:
    lines = ["htmlq -t p -f", "pup p -f", "wash-select p", "wash-date", "wash-density", "cat"]
    by_size = sorted(Path("world").iterdir(), key=lambda page: page.stat().st_size)
    for page in (Path("small.html"), by_size[0], by_size[len(by_size) // 2]):
        contenders = [Contender(line, f"{line} {page}", repeat=100) for line in lines]
        title = f"One page of {page.stat().st_size // 1000} KB, start to exit"
        compare(title, contenders, by_wall=True)


def pipelines() -> None:
    warc = "wash-fetch world.warc.gz"
    markdown = f"{warc} | wash-density -j1 --markdown"
    listing = "wash-select -j1 li -f name=a -f link=a@href | wash-feed -j1 -f csv"
    headlines = "wash-select -j1 'h1, h2, h3' | wash-keywords -j1 --total --top 20"
    feed = "wash-density -j1 --content | wash-keywords -j1 | wash-feed -j1 -f atom"
    compare(
        "Pipelines from a .warc.gz of world",
        [
            Contender("zcat", "zcat world.warc.gz"),
            Contender("wash-fetch", warc),
            Contender("to a clean corpus", f"{markdown} | {CLEANING}"),
            Contender("to a feed", f"{warc} | {feed}"),
            Contender("to a spreadsheet", f"{warc} | {listing}"),
            Contender("to the top words of headlines", f"{warc} | {headlines}"),
        ],
    )
    corpus = f"{markdown} | {CLEANING}".replace("world", "world10")
    compare(
        "The same archive ten times over",
        [Contender("zcat", "zcat world10.warc.gz"), Contender("to a clean corpus", corpus)],
    )


def scaling() -> None:
    for line, name in (
        ("wash-density", "world"),
        ("wash-select a", "world"),
        ("wash-date", "world"),
        ("wash-keywords", "articles"),
        ("wash-feed -f xml", "articles"),
    ):
        contenders = [
            Contender("ten times the input", f"{line} -j1 {name}10.ndjson"),
            Contender("ten times the input, two threads", f"{line} -j2 {name}10.ndjson"),
            Contender("the input once", f"{line} -j1 {name}.ndjson"),
        ]
        compare(f"Scaling, by wall time: {line}", contenders, by_wall=True)


def options() -> None:
    """Each option on a sample and on ten times as much, which should cost no more each."""
    for name in ("world", "entries"):
        lines = Path(f"{name}.ndjson").read_bytes().splitlines(keepends=True)
        Path(f"{name}-1.ndjson").write_bytes(b"".join(lines[:200:10]))
        Path(f"{name}-10.ndjson").write_bytes(b"".join(lines[:200]))
    density = ["--posts", "--sections", "--join", "--markdown --no-links --no-images"]
    density += ["--keep-failed"]
    select = ["--rows", "--rows --keep", "--product", "--table", "--data"]
    keywords = ["--phrases", "--quality", "--fingerprint"]
    feed = ["--unique --key title", "--unique=text --similarity 0.7", "--archive $RANDOM.a --new"]
    feed += ["-f atom --output-dir feeds$RANDOM", "-f markdown --output-dir docs$RANDOM"]
    feed += ["-o $RANDOM.sqlite", "-o corpus.jsonl.zst", "-f atom --self https://example.com/feed"]
    for program, choices, name in (
        ("wash-density", density, "world"),
        ("wash-select", select, "world"),
        ("wash-keywords", keywords, "entries"),
        ("wash-feed", feed, "entries"),
    ):
        for choice in choices:
            line = f"{program} {choice} -j1 {name}-{{}}.ndjson"
            contenders = [Contender(f"{20 * n} records", line.format(n)) for n in (1, 10)]
            compare(f"Option: {program} {choice.replace('$RANDOM', 'new')}", contenders)


def long_lists() -> None:
    sizes = (10_000, 100_000)
    for rows in sizes:
        write_long_lists(rows)
    for line, files in (
        ("wash-select -t templates{0}.csv", "sites{0}.ndjson"),
        ("wash-select --xpath //dt -f a=following-sibling::dd", "list{0}.html"),
        ("wash-select --xpath //dt -f a=//h1 -f 'b=preceding::h2[1]'", "list{0}.html"),
        ("wash-select --xpath //dt -f 'a=concat(//h1, .)'", "list{0}.html"),
        ("wash-select --xpath //dt -f 'a=following-sibling::*[1][self::dd]'", "list{0}.html"),
        ("wash-select --xpath //dt -f 'a=substring-after(following::a, 1)'", "list{0}.html"),
        ("wash-select dt -f 'a[]=~ a:first'", "list{0}.html"),
        ("wash-select --xpath '//dt | //dd/a/..'", "list{0}.html"),
        ("wash-select dt -f 'a[]=~ dd:last'", "list{0}.html"),
        ("wash-select --rows -f a=a", "list{0}.html"),
        ("wash-feed --where 'price>20' -f ndjson", "prices{0}.ndjson"),
    ):
        contenders = [Contender(f"{n:,} rows", f"{line} -j1 {files}".format(n)) for n in sizes]
        compare(f"Long lists: {line.format('')}", contenders)


def memory() -> None:
    write_large_pages()
    jobs = {
        "mixed, one thread": "wash-density -j1 mixed.ndjson",
        "mixed, 64 threads": "wash-density -j64 mixed.ndjson",
        "a table of 60 MB": "wash-density table.ndjson",
        "four of them, four threads": "wash-density -j4 tables.ndjson",
        "the table in wash-select --table": "wash-select --table <table.ndjson",
        "a million tiny paragraphs": "wash-density paragraphs.ndjson",
        "15 million, which are refused": "wash-density refused.ndjson",
        "--explain on 0.7 MB of unclosed tags": "wash-density --explain unclosed.ndjson",
    }
    contenders = [Contender(name, line, may_fail="refused" in name) for name, line in jobs.items()]
    compare("Memory", contenders)


def fetching() -> None:
    print(flush=True)
    subprocess.run([sys.executable, HERE / "fetch.py"], check=True)


GROUPS: list[Callable[[], None]] = [
    pages,
    selecting,
    records,
    feeds,
    archives,
    startup,
    pipelines,
    scaling,
    options,
    fetch_options,
    recipes,
    long_lists,
    memory,
    fetching,
]


def main() -> None:
    build = Path(os.environ.get("BUILD", "build")).resolve()
    corpus = Path(os.environ.get("CORPUS", "../shared/corpus")).resolve()
    names = [group.__name__ for group in GROUPS]
    if not set(sys.argv[1:]) <= set(names):
        sys.exit(f"the groups are: {' '.join(names)}")
    if not (corpus / "world.ndjson.zst").exists():
        sys.exit(f"there is no corpus in {corpus}; set CORPUS")
    os.environ.update(BUILD=str(build), CORPUS=str(corpus))
    os.environ["PATH"] = f"{build}/bin:{build}/tools:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        write_all(corpus, HERE.parent / "demo/site")
        for group in GROUPS:
            if group.__name__ in (sys.argv[1:] or names):
                group()


main()
