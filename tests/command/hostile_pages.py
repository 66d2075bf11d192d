"""hostile_pages.py FOLDER: writes pages that make careless code quadratic.

Each ends with the word "last", which must not be lost.
"""

import sys
from pathlib import Path

PAGES = {
    "siblings": "<p>a b" * 1_000_000,
    "links": "<h2>a</h2><a href=/x>b</a>" * 200_000,
    "open-tags": "<div>a" * 100_000,
    "open-tables": "<table><td>a" * 100_000,
    "open-lists": "<ul><li><blockquote>a" * 50_000,
    "formatting": "".join(f"<b id={n}>a" for n in range(100_000)),
    "reopened": "<p>" + "".join(f"<i id={n}>" for n in range(100)) + "<p>a" * 200_000,
    "misnested": "<a href=x><b><div>a</a>" * 100_000,
    "fostered": "<table>" + "<tr>a<b>" * 100_000,
    "stray-ends": "<span>" * 500 + "</x></h1></li>" * 100_000,
    "attribute": '<p class="' + "a " * 25_000_000 + '">',
    "attributes": "<p " + " ".join(f"a{n}=1" for n in range(300_000)) + ">",
    "entities": "<p>" + "&amp&#" * 500_000,
    "comments": "<!--" + "-<!>" * 500_000 + "-->",
    "headlines": "<title>" + "a - " * 100_000 + "</title>" + "<h1>a - a</h1>" * 100_000,
    "dates": "<time>3 May 2024</time> 2024-05-03 <br>" * 100_000,
    "images": "<p>a<figure><img src=a.jpg><figcaption>b</figure>" * 100_000,
    "metas": "".join(f"<meta name=a{n} content=b>" for n in range(100_000)),
    "json-ld": "<script type=application/ld+json>" + '{"author":[' * 200_000 + "</script>",
    "ids": "<script type=application/ld+json>[{"
    + '"@id":"#a",'
    + '"a":1,' * 100_000
    + '"b":1}'
    + ',{"@type":"JobPosting","@id":"#a","c":1}' * 50_000
    + "]</script>",
    "itemrefs": "<div id=a>"
    + "<b itemprop=a>a</b>" * 50_000
    + "</div>"
    + "<i itemscope itemtype=Article itemref='a a'></i>" * 50_000,
    "spans": "<table><th>a<th>b" + "<tr><td rowspan=0 colspan=1000>a<td>b" * 50_000 + "</table>",
    "prices": "<h1>a</h1><div class=price>" + "<b>$1</b><sup>99</sup> <i>2</i>" * 100_000,
    "cards": "".join(f"<div><a href=/a-b-c-{n}><h2>a {n}</h2></a>$1</div>" for n in range(100_000)),
    "folds": "".join(f"<a aria-controls=a{n}></a><p id=a{n} hidden>a</p>" for n in range(50_000)),
}

for name, html in PAGES.items():
    Path(sys.argv[1], f"{name}.html").write_text(html + "<p>last")
