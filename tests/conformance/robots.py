"""Checks the reading of robots.txt against three sets: robots.py CONFORMANCE"""

import ast
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# The file, the crawler's name, and whether each URL is allowed.
Case = tuple[bytes, str, dict[str, bool]]

STRINGS = r'(?:\s*"(?:[^"\\]|\\.)*")+'
SITE = "http://example.com"

# Google's set predates the RFC, which encodes and decodes before it compares.
SUPERSEDED = {
    "http://foo.bar/foo/bar/ツ": b"/foo/bar/",
    "http://foo.bar/foo/bar/baz": b"%62%61%7A",
}


def unquote(strings: str) -> bytes:
    text: str = ast.literal_eval(f"({strings.encode().decode('latin-1')})")
    return text.encode("latin-1")


def google_cases(folder: Path) -> Iterator[Case]:
    for path in sorted(folder.glob("*.textproto")):
        for test in path.read_text().split("robotstxt:")[1:]:
            text = unquote(re.findall(STRINGS, test)[0])
            for case in test.split("testurl:")[1:]:
                url, agent = (unquote(s).decode() for s in re.findall(STRINGS, case)[:2])
                allowed = "expected_outcome: ALLOWED" in case
                if url in SUPERSEDED and SUPERSEDED[url] in text and b"Disallow: /\n" in text:
                    allowed = True
                if "GOOGLE_SPECIFIC" not in case:
                    yield text, agent, {url: allowed}


def rfc_cases(folder: Path) -> Iterator[Case]:
    """What sections 2.2.1, 5.1 and 5.2 say of their examples."""
    for name, agent, allowed, refused in (
        ("simple-robots", "foobot", "/example/page.html /example/allowed.gif", "/ /x"),
        ("simple-robots", "barbot", "/ /a.gif /example/", "/example/page.html"),
        ("simple-robots", "bazbot", "/ /a.gif /example/", "/example/page.html"),
        ("simple-robots", "quxbot", "/example/page.html /a.gif", ""),
        ("simple-robots", "wash", "/publications/a /a.gifs", "/a.gif /example/a"),
        ("longest-match-robots", "foobot", "/example/page/", "/example/page/disallowed.gif"),
        ("rule-group-merging", "ExampleBot", "/", "/foo /bar /baz"),
    ):
        text = (folder / f"rfc9309-example-{name}.txt").read_bytes()
        paths = allowed.split() + refused.split()
        yield text, agent, {SITE + path: path in allowed.split() for path in paths}


def general_rules(text: str) -> list[tuple[str, bool]]:
    rules, applies, after_rule = [], False, False
    for key, value in re.findall(r"(?m)^\s*([\w-]+)[ \t]*:[ \t]*([^#\r\n]*)", text):
        if key.lower() == "user-agent":
            applies = (applies and not after_rule) or value.split()[:1] == ["*"]
            after_rule = False
        elif key.lower() in ("allow", "disallow"):
            after_rule = True
            if applies and value.strip():
                rules.append((value.strip(), key.lower() == "allow"))
    return rules


def real_cases(folder: Path) -> Iterator[Case]:
    """These have no answers, so regular expressions give a second opinion."""
    for path in sorted(folder.glob("*.txt")):
        rules = general_rules(path.read_text("utf-8-sig", "replace"))
        patterns = [
            (
                re.compile(re.sub(r"\\\$$", "$", re.escape(rule).replace(r"\*", ".*"))),
                len(rule),
                allows,
            )
            for rule, allows in rules
        ]
        plain = [rule for rule, _ in rules if re.fullmatch(r"/[\w/*.?=&$-]*", rule, re.A)]
        stems = [rule.replace("*", "x").replace("$", "") for rule in plain[:100]]
        answers = {}
        for target in ["/", *stems, *(s + "y" for s in stems), *(s[:-1] or "/" for s in stems)]:
            matched = [rank for pattern, *rank in patterns if pattern.match(target)]
            if "/." not in target and target != "/robots.txt":
                answers[SITE + target] = bool(max(matched, default=[0, True])[1])
        yield path.read_bytes(), "wash", answers


def wrong_answers(text: bytes, agent: str, answers: dict[str, bool]) -> list[str]:
    with tempfile.NamedTemporaryFile() as file:
        file.write(text)
        file.flush()
        output = subprocess.check_output(
            ["robots-check", file.name, agent], input="\n".join(answers), text=True
        )
    return [
        f"{agent} {url}: {got} under {text[:200]!r}"
        for (url, wanted), got in zip(answers.items(), output.split(), strict=True)
        if int(got) != wanted
    ]


def main() -> None:
    failed = False
    for name, read in (
        ("robots-spec", google_cases),
        ("robots-rfc9309", rfc_cases),
        ("robots-real", real_cases),
    ):
        cases = list(read(Path(sys.argv[1]) / name))
        wrong = [line for case in cases for line in wrong_answers(*case)]
        total = sum(len(answers) for _, _, answers in cases)
        print(*wrong, f"{name}: {total - len(wrong)} of {total}", sep="\n")
        failed |= bool(wrong) or not total
    sys.exit(failed)


main()
