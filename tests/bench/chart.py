"""Prints chart.svg from the table "Speed against accuracy" in tests/README.md."""

import math
import re
from pathlib import Path

LEFT, RIGHT, TOP, BOTTOM = 64, 620, 44, 290
SLOWEST, FASTEST, WORST, BEST = 0.05, 20, 0.75, 0.92
OURS, THEIRS = "#0b6e4f", "#555"


def x_of(speed: float) -> float:
    return LEFT + (RIGHT - LEFT) * math.log(speed / SLOWEST) / math.log(FASTEST / SLOWEST)


def y_of(score: float) -> float:
    return BOTTOM - (BOTTOM - TOP) * (score - WORST) / (BEST - WORST)


def text(x: float, y: float, words: str, anchor: str = "middle", colour: str = THEIRS) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" fill="{colour}">{words}</text>'


def line(x1: float, y1: float, x2: float, y2: float, style: str = 'stroke="#e4e4e4"') -> str:
    return f'<path d="M{x1:.0f} {y1:.0f}L{x2:.0f} {y2:.0f}" {style}/>'


def axes() -> list[str]:
    parts = [text(16, 24, "Word F1 on 1,358 pages of seven types", "start", "#000")]
    for speed in (0.1, 0.3, 1, 3, 10):
        parts += [
            line(x_of(speed), TOP, x_of(speed), BOTTOM),
            text(x_of(speed), BOTTOM + 18, f"{speed}×"),
        ]
    for score in (0.75, 0.8, 0.85, 0.9):
        parts += [
            line(LEFT, y_of(score), RIGHT, y_of(score)),
            text(LEFT - 8, y_of(score) + 4, f"{score:.2f}", "end"),
        ]
    caption = "Speed on one core, against xmllint's parsing (log scale). Hollow marks are quoted."
    return [*parts, text((LEFT + RIGHT) / 2, BOTTOM + 42, caption)]


def mark(name: str, score: str, speed: str, origin: str) -> list[str]:
    y = y_of(float(score))
    if not speed:
        dashed = f'stroke="{THEIRS}" stroke-dasharray="4 4"'
        return [
            line(LEFT, y, RIGHT, y, dashed),
            text(LEFT + 6, y - 6, f"{name} (quoted; no speed figure)", "start"),
        ]
    quoted = origin.startswith("quoted")
    x, colour = x_of(float(speed)), THEIRS if quoted else OURS
    fill = "#fff" if quoted else colour
    dot = f'<circle cx="{x:.0f}" cy="{y:.0f}" r="6" fill="{fill}" stroke="{colour}"/>'
    return [dot, text(x + 12, y + 4, name, "start", colour)]


readme = (Path(__file__).parent.parent / "README.md").read_text()
section = readme.split("## Speed against accuracy")[1].split("\n#")[0]
rows = [
    [cell.strip() for cell in row.split("|")] for row in re.findall(r"^\|(.*)\|$", section, re.M)
]
print(
    '<svg xmlns="http://www.w3.org/2000/svg" width="640" height="348"'
    ' font-family="sans-serif" font-size="13">'
)
print('<rect width="640" height="348" fill="#fff"/>')
print(*axes(), *(part for row in rows[2:] for part in mark(*row)), "</svg>", sep="\n")
