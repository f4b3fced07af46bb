"""A step's Markdown as HTML. Nothing that a course writes becomes markup of its own choosing.

Formulas are TeX between dollar signs, and become MathML, which browsers set. A value is quoted as
{name:2f} in prose, and as \\num{name:2f} in a formula.
"""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any
from xml.etree import ElementTree

from lrviz.content import Language
from lrviz.course.outline import Wording
from lrviz.course.source import Passage
from lrviz.course.values import Markup, Quote
from lrviz.errors import InputError

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

SLOT = "\x00"  # stands on both sides of a quote. Markdown never lets this character through.
IN_PROSE = re.compile(r"\{(\w[^{}]*)\}")
IN_FORMULA = re.compile(r"\\num\{(.*?)\}")
# TeX can also ask for links, classes and styles.
LAYOUT_ATTRIBUTES = {
    *("accent", "columnalign", "display", "displaystyle", "fence", "form", "linethickness"),
    *("lspace", "mathvariant", "maxsize", "minsize", "movablelimits", "rspace", "scriptlevel"),
    *("stretchy", "width"),
}
# Where TeX spaces a symbol by its meaning, and the converter does not.
SPACING = (
    ("<mi>(log|ln|exp)</mi>", r'<mo lspace="0.15em" rspace="0.15em">\1</mo>'),
    ("(=</mo>)<mo>(?=−)", r'\1<mo form="prefix">'),
    ('<mo(?! stretchy="true")[^>]*>(?=[|/∂∇])', '<mo lspace="0" rspace="0" stretchy="false">'),
    (r"<mo>\^</mo>", "<mo>ˆ</mo>"),
    # The font's prime is raised already.
    ("<msup>(<mi>.</mi>)<m[io]>([′″])</m[io]></msup>", r"<mrow>\1<mi>\2</mi></mrow>"),
)


def _formula(tex: str, options: dict[str, Any]) -> str:
    from latex2mathml.converter import convert_to_element

    quotes = IN_FORMULA.findall(tex)
    display = "block" if options["display_mode"] else "inline"
    try:
        root = convert_to_element(IN_FORMULA.sub(r"\\text{@@}", tex), display=display)
    except Exception:  # it has a class for each kind of mistake, and no common one
        raise InputError("course.bad_formula", text=tex.strip()) from None
    for element in root.iter():
        element.attrib = {k: v for k, v in element.attrib.items() if k in LAYOUT_ATTRIBUTES}
        element.text = element.text and html.unescape(element.text)
        if element.text == "@@" and quotes:
            element.text = SLOT + quotes.pop(0) + SLOT
        elif element.tag == "mi" and re.match(r"\\[a-zA-Z]", element.text or ""):
            raise InputError("course.bad_formula", text=element.text)
    mathml = ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
    for pattern, better in SPACING:
        mathml = re.sub(pattern, better, mathml)
    return mathml


def _prose(_: object, tokens: Sequence[Any], index: int, *__: object) -> str:
    return IN_PROSE.sub(rf"{SLOT}\1{SLOT}", html.escape(tokens[index].content, quote=False))


@cache
def _markdown() -> MarkdownIt:
    # Slow to import, and the lab needs neither.
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    # An image would be fetched from another host.
    markdown = MarkdownIt("commonmark", {"html": False}).disable("image")
    markdown.use(dollarmath_plugin, renderer=_formula, allow_labels=False)
    markdown.add_render_rule("text", _prose)
    return markdown


@lru_cache(maxsize=1024)
def template(text: str, inline: bool) -> tuple[str | Quote, ...]:
    rendered = (_markdown().renderInline if inline else _markdown().render)(text)
    # A full stop or a comma stays on the line of the formula before it.
    pieces = re.sub("</math></span>([.,:;?])", r"</math>\1</span>", rendered).split(SLOT)
    return tuple(Quote.read(html.unescape(p)) if i % 2 else p for i, p in enumerate(pieces))


@dataclass(frozen=True)
class Typesetter:
    wording: Wording
    demo: object  # whose attributes are the values
    say: Language

    def part(self, name: str) -> str:
        source = self.wording.parts.get(name)
        return self._filled(source, inline=False) if source else ""

    def item(self, source: Passage) -> str:
        return self._filled(source, inline=True)

    def _filled(self, source: Passage, *, inline: bool) -> str:
        try:
            return "".join(
                piece if isinstance(piece, str) else self.formatted(piece, inline)
                for piece in template(source.text, inline)
            )
        except InputError as cause:
            near = cause.values.get("text") or cause.values.get("name", "")
            raise (cause if cause.key == "in_course" else source.error(cause, str(near))) from None

    def formatted(self, quote: Quote, inline: bool) -> str:
        value = quote.value_in(self.demo)
        if isinstance(value, Markup):
            return value.html
        if quote.name in self.wording.lists and not inline:
            sentence = self.wording.lists[quote.name].get(str(value))
            return self.item(sentence) if sentence else ""
        try:
            return html.escape(self.say.format_field(value, quote.format_spec))
        except TypeError, ValueError, IndexError:
            raise InputError("course.cannot_spell", name=quote.name) from None
