"""examples.py FILE WORD: prints the document's examples that hold WORD, each ending in NUL.

With --with-output for WORD, prints each example that has its output under it, then that output.
"""

import re
import sys
import textwrap
from pathlib import Path

text = Path(sys.argv[1]).read_text()
if sys.argv[2] == "--with-output":
    for example, output in re.findall(r"^```sh\n([^`]*)```\n```\w+\n([^`]*)\n```", text, re.M):
        print(example, output, sep="\0", end="\0")
    sys.exit()

blocks = re.findall(r"^```sh\n(.*?)^```", text, re.M | re.S)
blocks += re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", text.replace("\\e", "\\"), re.M | re.S)
for block in blocks:
    if sys.argv[2] in block:
        print(textwrap.dedent(block), end="\0")
