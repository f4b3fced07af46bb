"""A lesson's text as HTML.

The text is Markdown, with TeX between dollar signs. It is a template like every other text, and
inside a formula a value is written `\\num{name:2f}`. Formulas become MathML, which browsers set.
"""

import ast
import html
import inspect
import re
import string
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from lrviz.content import Language

# Where TeX spaces a symbol by its meaning, and the converter does not.
SPACING = (
    ("<mi>log</mi>", '<mo lspace="0.15em" rspace="0.15em">log</mo>'),
    ("(&#x0003D;</mo>)<mo>(?=&#x02212;)", r'\1<mo form="prefix">'),
    ("<mo[^>]*>(?=&#x0007C;)", '<mo lspace="0" rspace="0" stretchy="false">'),
    ("<mo[^>]*>(?=&#x0221[1F];|&#x0220F;)", '<mo class="lrviz-big" largeop="false">'),
)


def _formula(tex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert  # slow to import, and the lab has no use for it

    tex = re.sub(r"\\num\{(.*?)\}", r"\\text{@\1@}", tex)
    mathml = convert(tex, display="block" if options["display_mode"] else "inline")
    for pattern, better in SPACING:
        mathml = re.sub(pattern, better, mathml)
    return re.sub("@(.*?)@", r"{\1}", mathml.replace("{", "{{").replace("}", "}}"))


@cache
def _template(text: str) -> str:
    from markdown_it import MarkdownIt  # the same goes for these
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    markdown = MarkdownIt().use(dollarmath_plugin, renderer=_formula, allow_labels=False)
    # A full stop or a comma stays on the line of the formula before it.
    return re.sub("</math></span>([.,:;?])", r"</math>\1</span>", markdown.render(text))


@dataclass(frozen=True)
class Markup:
    html: str


@cache
def source_of(function: Callable[..., object]) -> Markup:
    """The code that runs, without its type hints and comments."""
    (tree,) = ast.parse(inspect.getsource(function)).body
    assert isinstance(tree, ast.FunctionDef)
    tree.returns, tree.body = None, tree.body[bool(ast.get_docstring(tree)) :]
    for argument in tree.args.args:
        argument.annotation = None
    return Markup(f'<pre tabindex="0">{html.escape(ast.unparse(tree))}</pre>')


class Typesetter(string.Formatter):
    """Call it with a text's key. The values are the attributes of `facts`."""

    def __init__(self, say: Language, facts: object, claim: Callable[[], str]) -> None:
        self._say, self._facts, self._claim = say, facts, claim

    def __call__(self, key: str) -> str:
        text = self._say.texts.get(key, "")
        if "{claim}" in text:
            text = text.replace("{claim}", self._say.texts[self._claim()])
        return self.format(_template(text))

    def get_value(self, key: int | str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> Any:
        return getattr(self._facts, str(key))

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Markup):
            return value.html
        return html.escape(self._say.format_field(value, format_spec))
