"""Prints lib/web/html/entities.inc from Python's copy of the HTML standard's list."""

from html.entities import html5

print("/* Made by tests/tools/make_entities.py. */")
for name in sorted(key[:-1] for key in html5 if key.endswith(";")):
    first, second = [*map(ord, html5[name + ";"]), 0][:2]
    print(f'{{"{name}", {first:#x}, {second:#x}, {int(name in html5)}}},')
