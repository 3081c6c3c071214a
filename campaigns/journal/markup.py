"""A page's Markdown as safe HTML, for one reader."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from campaigns.journal.budget import OverBudget, inline_tokens, within_budget
from campaigns.journal.links import addresses
from campaigns.journal.models import LONGEST_TITLE
from campaigns.models import Seat
from rules.errors import Refusal
from rules.text import msg, sort_key

MOST_LINKS = 500


def _read_link(state: StateInline, silent: bool) -> bool:
    """`[[Name]]`, or `[[Name|other words]]`."""
    if not state.src.startswith("[[", state.pos):
        return False
    end = state.src.find("]]", state.pos, min(state.posMax, state.pos + 3 * LONGEST_TITLE))
    name, _bar, words = state.src[state.pos + 2 : max(end, 0)].partition("|")
    if not name.strip():
        return False
    if not silent:
        token = state.push("named_link", "", 0)
        token.info, token.content = sort_key(name.strip()), words.strip() or name.strip()
    state.pos = end + 2
    return True


_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])
_markdown.use(within_budget).disable("image").inline.ruler.before("link", "named_link", _read_link)


def render(text: str, seat: Seat) -> SafeString:
    """A link to what the seat may not see is drawn exactly as a link to nothing: as plain words."""
    import nh3  # noqa: PLC0415

    try:
        tokens = _markdown.parse(text)
    except OverBudget:  # No such page can be saved now, but an earlier release or an archive may have stored one.
        note = _("This Markdown is too much to draw, so here it is as it was typed.")
        return format_html("<p><em>{}</em></p><pre>{}</pre>", note, text)
    links = [token for token in inline_tokens(tokens) if token.type == "named_link"]
    found = addresses(seat, {link.info for link in links[:MOST_LINKS]})
    for link in links:
        address, words = found.get(link.info), link.content
        link.type = "html_inline"
        link.content = format_html('<a href="{}">{}</a>', address, words) if address else escape(words)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # The title is the page's one h1.
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}))  # noqa: S308 (nh3 has cleaned it)


def linked_names(text: str) -> set[str]:
    """As `sort_key` has them."""
    try:
        tokens = _markdown.parse(text) if "[[" in text else []
    except OverBudget:
        return set()
    links = [token.info for token in inline_tokens(tokens) if token.type == "named_link"]
    return set(links[:MOST_LINKS])


def require_drawable(text: str, field: str) -> None:
    """This can take a good part of a second, so call it before taking the campaign's lock."""
    try:
        _markdown.parse(text)
    except OverBudget:
        cause = msg(
            "This Markdown is too much to draw. Fill in the short rows of wide tables, repeat long links less, "
            "simplify lists and quotes, or split the page."
        )
        raise Refusal(cause, field) from None
