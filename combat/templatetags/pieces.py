"""Tags that spare the table its drawing. They need a `page`, and note on it each piece that a push may leave out."""

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token

from accounts.kept import boxes

register = template.Library()

last_drawn = boxes(20_000)
"""For each place, what was last drawn there, and from what."""
in_stock = boxes(10_000)
Drawn = tuple[str, list[str]]


def _drawn(body: NodeList, context: template.Context) -> Drawn:
    """The HTML, and the pieces inside it, which are taken off the page's list."""
    pieces: list[str] = context["page"].pieces
    before = len(pieces)
    html = body.render(context).strip()
    inner, pieces[before:] = pieces[before:], []
    return html, inner


def _tight(html: str) -> str:
    """What is kept is sent many times, and is half indentation."""
    return "\n".join(filter(None, map(str.strip, html.split("\n"))))


class Piece(template.Node):
    def __init__(self, nodelist: NodeList, sources: list[FilterExpression], *, is_piece: bool) -> None:
        self.nodelist, self.sources, self.is_piece = nodelist, sources, is_piece

    def render(self, context: template.Context) -> str:
        html, inner = self._kept(context) if self.sources else _drawn(self.nodelist, context)
        context["page"].pieces += [html, *inner] if self.is_piece else inner
        return html

    def _kept(self, context: template.Context) -> Drawn:
        name, *sources = (source.resolve(context) for source in self.sources)
        latest = last_drawn(self, name, context["page"].style)
        drawn: Drawn
        for earlier, drawn in latest:
            if earlier == sources:
                return drawn
        html, inner = _drawn(self.nodelist, context)
        drawn = _tight(html), [_tight(piece) for piece in inner]
        latest[:] = [(sources, drawn)]
        return drawn


@register.tag("piece")
@register.tag("kept")
def piece(parser: Parser, token: Token) -> Piece:
    """`{% kept name a b %}` is drawn again only when `a` or `b` differs, so they must be all that it shows.

    A `piece` is one element with an id, which a push leaves out while it is the same. It can be kept in the same way.
    """
    tag, *sources = token.split_contents()
    body = parser.parse([f"end{tag}"])
    parser.delete_first_token()
    return Piece(body, [parser.compile_filter(source) for source in sources], is_piece=tag == "piece")


class Alike(template.Node):
    def __init__(self, nodelist: NodeList) -> None:
        self.nodelist = nodelist

    def render(self, context: template.Context) -> str:
        page = context["page"]
        key = (self, id(page.table.fighters), page.style, page.seat.role)
        if key not in page.stage.alike:
            page.stage.alike[key] = _drawn(self.nodelist, context)
        html, inner = page.stage.alike[key]
        page.pieces += inner
        return str(html)


@register.tag
def alike(parser: Parser, _token: Token) -> Alike:
    """Around what is alike for all who share a role, a language and the `fighters` of a view. It is drawn once."""
    body = parser.parse(["endalike"])
    parser.delete_first_token()
    return Alike(body)


class Stock(template.Node):
    def __init__(self, nodelist: NodeList, sources: list[FilterExpression]) -> None:
        self.nodelist, self.sources = nodelist, sources

    def render(self, context: template.Context) -> str:
        kept = in_stock(self, context["page"].language, *[source.resolve(context) for source in self.sources])
        if not kept:
            kept[:] = [_tight(self.nodelist.render(context))]
        return str(kept[0])


@register.tag
def stock(parser: Parser, token: Token) -> Stock:
    """`{% stock a b %}` is drawn once for each language and each `a` and `b`, for all fights and seats."""
    body = parser.parse(["endstock"])
    parser.delete_first_token()
    return Stock(body, [parser.compile_filter(source) for source in token.split_contents()[1:]])
