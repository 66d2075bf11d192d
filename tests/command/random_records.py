"""random_records.py SEED COUNT: prints page records with random extra fields."""

import json
import random
import sys
from typing import Any

CHARACTERS = 'abc XYZ019"\\/\n\t\x00\x1b\x7f\x9b<>&]=é語\u2028\U0001f600'
WORDS = "ferry harbour winter board island the of and will über паром 渡轮".split()


def text() -> str:
    return "".join(random.choices(CHARACTERS, k=random.choice([0, 3, 20, 200])))


def value(depth: int) -> Any:
    kind = random.randrange(4 if depth > 2 else 6)
    if kind == 4:
        return [value(depth + 1) for _ in range(random.randrange(4))]
    if kind == 5:
        return {text(): value(depth + 1) for _ in range(random.randrange(4))}
    return [
        text(),
        random.choice([None, True, False]),
        random.randrange(-(10**6), 10**6),
        random.random(),
    ][kind]


def sentence() -> str:
    return " ".join(random.choices(WORDS, k=random.randrange(3, 40))) + "."


def record(number: int) -> dict[str, Any]:
    body = "".join(
        random.choice(
            ["<p>{}", "<h1>{}</h1>", "<li><a href=/x>{}</a>", "<div>{} 3 May 2024"]
        ).format(sentence())
        for _ in range(random.randrange(1, 30))
    )
    fields = {f"x{text()}": value(0) for _ in range(random.randrange(5))}
    url = f"http://site{number % 7}.example.com/2024/05/03/story-{number}.html"
    return {**fields, "url": url, "text": sentence(), "html": body}


random.seed(int(sys.argv[1]))
for count in range(int(sys.argv[2])):
    line = json.dumps(record(count), ensure_ascii=random.random() < 0.5)
    sys.stdout.buffer.write(line.encode() + b"\n")
