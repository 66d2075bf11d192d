"""examples.py FILE WORD: prints the document's examples that hold WORD, each ending in NUL."""

import re
import sys
import textwrap
from pathlib import Path

text = Path(sys.argv[1]).read_text()
blocks = re.findall(r"^```sh\n(.*?)^```", text, re.M | re.S)
blocks += re.findall(r"^\.Bd -literal[^\n]*\n(.*?)^\.Ed", text.replace("\\e", "\\"), re.M | re.S)
for block in blocks:
    if sys.argv[2] in block:
        print(textwrap.dedent(block), end="\0")
