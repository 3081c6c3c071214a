"""A page's Markdown as safe HTML, for one reader."""

from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from campaigns.journal.models import LONGEST_TITLE, Page
from campaigns.models import Seat
from rules.text import sort_key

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
_markdown.disable("image").inline.ruler.before("link", "named_link", _read_link)


def render(text: str, seat: Seat) -> SafeString:
    """A link to what the seat may not see is drawn exactly as a link to nothing: as plain words."""
    import nh3  # noqa: PLC0415

    tokens = _markdown.parse(text)
    links = [child for token in tokens for child in token.children or () if child.type == "named_link"]
    addresses = _addresses(seat, {link.info for link in links[:MOST_LINKS]})
    for link in links:
        address, words = addresses.get(link.info), link.content
        link.type = "html_inline"
        link.content = format_html('<a href="{}">{}</a>', address, words) if address else escape(words)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(int(token.tag[1]) + 1, 6)}"  # The title is the page's one h1.
    html = _markdown.renderer.render(tokens, _markdown.options, {})
    return mark_safe(nh3.clean(html, url_schemes={"http", "https", "mailto"}))  # noqa: S308 (nh3 has cleaned it)


def _addresses(seat: Seat, names: set[str]) -> dict[str, str]:
    """A page wins over a character of the same name, and an older page over a newer."""
    characters = seat.campaign.characters.visible_to(seat).roster().filter(sort_name__in=names)
    pages = Page.objects.visible_to(seat).filter(sort_title__in=names).only("sort_title").reverse()
    return {character.sort_name: character.get_absolute_url() for character in characters} | {
        page.sort_title: page.get_absolute_url() for page in pages
    }
