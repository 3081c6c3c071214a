"""Limits on what a page's Markdown expands to.

Its length is no guide: a table fills in the cells that its rows leave out, a link's address can be used any number of
times, and some quotes make the parser read the rest of the text again and again. So the work is counted as it is done.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

MOST_STEPS = 100_000
MOST_IN_ADDRESSES = 200_000


class OverBudget(Exception):
    pass


@dataclass
class Budget:
    """A step is a place where the parser tries its rules, a line that a quote reads ahead, or a block's token."""

    steps: int = 0
    blocks: int = 0

    def spend(self, steps: int) -> None:
        self.steps += steps
        if self.steps + self.blocks > MOST_STEPS:
            raise OverBudget


def within_budget(markdown: MarkdownIt) -> None:
    """A plugin, whose rules come first and match nothing. Parsing then raises `OverBudget` as soon as it is."""
    markdown.core.ruler.before("block", "open_budget", _open)
    everywhere = ["paragraph", "reference", "blockquote", "list"]
    markdown.block.ruler.before("table", "count_block", _count_block, {"alt": everywhere})
    markdown.inline.ruler.before("text", "count_inline", _count_inline)
    markdown.core.ruler.push("count_addresses", _count_addresses)


def inline_tokens(blocks: list[Token]) -> Iterator[Token]:
    return (token for block in blocks for token in block.children or ())


def _open(state: StateCore) -> None:
    state.env["budget"] = Budget()


def _count_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    budget = state.env["budget"]
    budget.blocks = len(state.tokens)
    begins_a_quote = not silent and state.tokens and state.tokens[-1].type == "blockquote_open"
    budget.spend(end - start if begins_a_quote else 1)
    return False


def _count_inline(state: StateInline, _silent: bool) -> bool:
    state.env["budget"].spend(1)
    return False


def _count_addresses(state: StateCore) -> None:
    values = (value for token in inline_tokens(state.tokens) for value in token.attrs.values())
    if sum(len(str(value)) for value in values) > MOST_IN_ADDRESSES:
        raise OverBudget
