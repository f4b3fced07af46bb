"""Text compressed into an element of a page, for `player/embedded.js` to read.

The bytes are encoded in base 85, which takes five characters for four bytes. Base 64 takes four for
three, and on plotly.js alone that would use up half of the room that a page has for its run.
"""

import gzip

import numpy as np

# From "#" on, less the characters that HTML, or a notebook's JSON, would have to escape.
DIGITS = np.array([code for code in range(35, 125) if chr(code) not in "&'<>\\"], dtype="u1")


def embedded(name: str, text: str) -> str:
    content = gzip.compress(text.encode(), 6, mtime=0)
    words = np.frombuffer(content + bytes(-len(content) % 4), ">u4")
    digits = np.column_stack([words // 85**place % 85 for place in (4, 3, 2, 1, 0)])
    encoded = DIGITS[digits].tobytes().decode()
    return f'<script type="text/plain" id="{name}" data-bytes="{len(content)}">{encoded}</script>'
