"""Checks the three forms of articles against each other.

density_forms.py pages COUNT   writes random page records, the same on every run
density_forms.py check         reads what wash-density --markdown --content made of any pages
"""

import json
import random
import re
import subprocess
import sys
import unicodedata
from html import escape
from html.parser import HTMLParser
from urllib.parse import unquote

STYLES = {"a", "em", "strong", "del", "sub", "sup", "code"}
CONTAINERS = {"blockquote", "ul", "ol", "li", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
VOID = {"br", "hr", "img"}
ALLOWED = (
    STYLES | CONTAINERS | VOID | {"p", "table", "tr", "th", "td", "figure", "figcaption", "div"}
)
ATTRIBUTES = {
    "a": {"href": r"(https?|mailto|tel):.*|[^:]*([/?#].*)?"},
    "img": {"src": r"https?:.*|[^:]*([/?#].*)?", "alt": r".*"},
    "ol": {"start": r"\d+"},
    "code": {"class": r"language-[\w+#-]+"},
    "td": {"colspan": r"\d+", "rowspan": r"\d+"},
    "th": {"colspan": r"\d+", "rowspan": r"\d+"},
}

# Formulas, notes, callouts and tasks, which structure.bats renders.
BEYOND_COMMONMARK = re.compile(r"\$\S[^$\n]*[\\_^][^$\n]*\$|(?<!\\)\[(\^\d|![A-Z]|[ x]\] )|<http")

WORDS = (
    "ferry quay a 7 1. 2) * ** _ __ x_y ` `` # ## - + --- === > < <b> & &amp; &#35; [ ] [a](b) "
    "]: ! ![ \\ | |-| :-: ~ ~~ ``` ( ) \" ' . , : 港口 ： 「 」 。 € é <script> <!--"
).split()
TAGS = (
    "p p div span b b strong i i em code code s sub sup a a h2 h3 blockquote ul ol li li pre "
    "figure figcaption form button svg font details script style iframe textarea noscript"
).split()
ADDRESSES = [
    *"/a /a(b) /a)?b=1&amp;copy;=2 #top mailto:a@example.com //example.net/|` /\\<x>".split(),
    *"javascript:alert(1) JaVa&#9;Script:alert(1) &#1;javascript:x data:text/html,x".split(),
    "vbscript:x",
    "/a b&quot; onclick=&quot;x",
]


def random_html(chance: random.Random, depth: int) -> str:
    def inside() -> str:
        return "".join(random_html(chance, depth - 1) for _ in range(chance.randint(1, 4)))

    def row() -> str:
        spans = chance.choices(["", "", "", " colspan=2", " rowspan=2"], k=chance.randint(1, 3))
        return "<tr>" + "".join(f"<td{span}>{random_html(chance, depth - 2)}" for span in spans)

    roll, address = chance.random(), chance.choice(ADDRESSES)
    if depth <= 0 or roll < 0.4:
        return escape(chance.choice(WORDS)) + chance.choice(["", "", " ", "\n"])
    if roll < 0.46:
        return chance.choice(["<br>", "<br>", "<hr>"])
    if roll < 0.5:
        alt = escape(chance.choice(WORDS))
        return f'<img src="{address}{chance.randrange(99)}.jpg" alt="{alt}" onerror="x()">'
    if roll < 0.53:
        return f"<table>{row()}{row()}</table>"
    tag = chance.choice(TAGS)
    extras = f'href="{address}" start="{chance.randrange(3)}" onclick="x()" style="color:red"'
    return f"<{tag} {extras}>{inside()}</{tag}>"


def write_pages(count: int) -> None:
    chance = random.Random(1)
    for number in range(count):
        html = "<main>" + "".join(random_html(chance, 4) for _ in range(6))
        address = {"url": f"https://example.com/{number}"} if number % 4 else {}
        print(json.dumps({**address, "html": html}))


class Reading(HTMLParser):
    """Each character that a reader sees, with the elements around it that Markdown can show."""

    def __init__(self, html: str, is_content: bool) -> None:
        super().__init__()
        self.is_content = is_content
        self.open: list[tuple[str, str]] = []
        self.seen: list[tuple[str, ...]] = []
        self.texts: list[tuple[str, bool]] = []  # and whether each is in a link
        self.feed(html)
        assert not self.open, "unclosed elements"
        self.part()

    def part(self) -> None:
        if self.seen and self.seen[-1] != (" ",):
            self.seen.append((" ",))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = {name: value or "" for name, value in attrs}
        if self.is_content:
            assert tag in ALLOWED, f"<{tag}> is not allowed"
            for name, value in values.items():
                assert re.fullmatch(ATTRIBUTES[tag][name], value, re.I | re.S), f"{name}={value}"
        if tag == "img":
            self.seen.append((tag, unquote(values["src"]), values["alt"]))
        elif tag not in STYLES:
            self.part()
        if tag == "hr" or (tag in ("tr", "li") and not self.in_cell()):
            self.seen += [(tag,), (" ",)]
        if tag not in VOID:
            self.open.append((tag, unquote(values.get("href", values.get("start", "")))))

    def handle_endtag(self, tag: str) -> None:
        if tag not in VOID:
            assert self.open.pop()[0] == tag, f"stray </{tag}>"
        if tag not in STYLES and tag != "img":
            self.part()

    def in_cell(self) -> bool:
        return any(tag in ("td", "th") for tag, _ in self.open)

    def around(self) -> list[str]:
        blocks, styles, in_cell = [], set(), False
        for tag, detail in self.open:
            in_cell |= tag in ("td", "th")
            if tag in STYLES or (tag == "figcaption" and not in_cell):
                styles.add("em" if tag == "figcaption" else tag + detail)
            elif tag == "table" or (tag in CONTAINERS and not in_cell):
                blocks.append(tag + detail)
        return blocks + sorted(styles)

    def handle_data(self, data: str) -> None:
        around = self.around()
        # Punctuation at the edge of an emphasis may be left outside it.
        plain = [name for name in around if name not in ("em", "strong")]
        if all(tag != "figcaption" for tag, _ in self.open):
            self.texts.append((data, any(tag == "a" for tag, _ in self.open)))
        for character in data if self.is_content or "pre" not in around else data[:-1]:
            if character.isspace() and "pre" not in around:
                self.part()
            else:
                self.seen.append((character, *(around if character.isalnum() else plain)))


def render(documents: list[str]) -> list[str]:
    """Renders them in one run, so that one that leaves something open spoils the next."""
    divider = "<!-- divider -->"
    command = ["cmark-gfm", "--unsafe", "-e", "table", "-e", "strikethrough"]
    source = f"\n\n{divider}\n\n".join(documents).encode()
    return subprocess.check_output(command, input=source).decode().split(divider)


def difference(got: list[tuple[str, ...]], wanted: list[tuple[str, ...]]) -> str:
    pairs = enumerate(zip(got, wanted, strict=False))
    at = next((i for i, (a, b) in pairs if a != b), min(len(got), len(wanted)))
    before = "".join(item[0] for item in wanted[max(at - 30, 0) : at])
    return f"after {before!r} the Markdown shows {got[at : at + 3]}, not {wanted[at : at + 3]}"


def flatten(text: str) -> str:
    """Without spaces, and without what `text` adds to keep a power from its number."""
    return re.sub(r"[\s^_()−-]", "", unicodedata.normalize("NFKC", text))


def has_same_words(text: str, content: Reading) -> bool:
    """`text` leaves out the links that stand for players."""
    rest = flatten(text)
    for part, is_link in content.texts:
        if rest.startswith(part := flatten(part)):
            rest = rest[len(part) :]
        elif not is_link:
            return False
    return not rest


def check() -> None:
    records = [record for record in map(json.loads, sys.stdin) if "content" in record]
    renderings = render([record["markdown"] for record in records])
    for record, rendering in zip(records, renderings, strict=True):
        try:
            content, markdown = Reading(record["content"], True), Reading(rendering, False)
            if not BEYOND_COMMONMARK.search(record["markdown"]):
                assert markdown.seen == content.seen, difference(markdown.seen, content.seen)
            assert has_same_words(record.get("text", ""), content), "the text has other words"
        except (AssertionError, KeyError) as fault:
            raise SystemExit(f"{fault!r}\n{record['content']}\n{record['markdown']}") from fault
    print(len(records))


if __name__ == "__main__":
    if sys.argv[1] == "pages":
        write_pages(int(sys.argv[2]))
    else:
        check()
