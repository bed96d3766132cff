"""HTML for a notebook."""

import base64
import html
import re

from . import _core
from ._errors import Error

_PICTURE = re.compile(r'<svg [^>]*?width="([\d.]+)" height="([\d.]+)".*?</svg>', re.DOTALL)


def with_pngs(markup: str, limits: _core.Limits) -> str:
    """The markup with a PNG after each SVG, which shows only where the SVG does not.

    A notebook that is not trusted drops both the SVG and the style that hides the PNG.
    """

    def both(svg: re.Match[str]) -> str:
        width, height = float(svg[1]), float(svg[2])
        try:
            png = base64.b64encode(_core.png(svg[0], (width, height), limits)).decode()
        except Error:
            return svg[0]
        source = f"data:image/png;base64,{png}"
        return f'{svg[0]}<img class="laststone-png" width="{width:.0f}" alt="" src="{source}"/>'

    shown, pictures = _PICTURE.subn(both, markup)
    return shown + "<style>.laststone-png { display: none }</style>" if pictures else shown


def paragraphs(text: str, formula: str | None = None) -> str:
    """Lines of text as HTML. The `formula` that ends a line is set as code."""

    def paragraph(line: str) -> str:
        code = formula if formula and line.endswith(f": {formula}") else ""
        prose = html.escape(line.removesuffix(code))
        return f"<p>{prose}{code and f'<code>{html.escape(code)}</code>'}</p>"

    return "".join(paragraph(line) for line in text.split("\n") if line)
