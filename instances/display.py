"""Tables for notebooks."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(caption: str, rows: Iterable[Sequence[str]], has_heads: bool = False) -> str:
    """The first cell of each row heads it. All text stays text, to the page and to MathJax."""
    lines = []
    for number, row in enumerate(rows):
        tags = ["th", *["th" if has_heads and not number else "td"] * len(row)]
        cells = (
            f'<{tag} style="text-align: left">{escape(text)}</{tag}>'
            for tag, text in zip(tags, row, strict=False)
        )
        lines.append(f"<tr>{''.join(cells)}</tr>")
    start = f'<table class="tex2jax_ignore mathjax_ignore"><caption>{escape(caption)}</caption>'
    return start + "".join(lines) + "</table>"
