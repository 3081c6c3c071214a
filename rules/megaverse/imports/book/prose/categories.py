"""The categories from which a class picks its related skills, where sentences tell them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.megaverse.imports.book.prose import sentences
from rules.pasted import Line

BARS = re.compile(
    r"\b(?:no|not(?: possible| allowed)?|except|but|barring|never|none of|nothing)(?::| from| any| for)* $",
    re.IGNORECASE,
)
IS_BARRED = re.compile(r":? (?:none|(?:skills )?(?:is|are) (?:off|barred|closed|forbidden|not|out)\b)", re.IGNORECASE)
ITS_BONUS = re.compile(r"(?::? any)? ?\(\+ ?([0-9]{1,2})%\)|:?(?: any)? \+ ?([0-9]{1,2})%", re.IGNORECASE)
THEIR_BONUS = re.compile(
    r"(?: (?:skills|picks|gets?|are|is|have|has|at|both|all|an?))+ \+ ?([0-9]{1,2})%", re.IGNORECASE
)
IN_A_LIST = re.compile(r",? (?:and|or) |, |/")
IS_CLOSED = re.compile(r"\bfrom:? $|\bonly\b", re.IGNORECASE)
IS_OPEN = re.compile(r"any category|anything (?:else|but)|must be|at least", re.IGNORECASE)


class Told(NamedTuple):
    categories: dict[str, int]
    """With the bonus of each."""
    taken: list[tuple[int, str]]


def read(lines: list[Line], names: Sequence[str]) -> Told:
    """Those that it picks "from" are all that it has. Otherwise it has all that are not barred."""
    by_word = {name.lower(): name for name in names}
    pattern = re.compile(rf"\b({'|'.join(map(re.escape, sorted(by_word, key=len, reverse=True)))})s?\b", re.IGNORECASE)
    bonuses, barred, taken, is_closed = dict[str, int](), set[str](), list[tuple[int, str]](), False
    for sentence in sentences.cut(lines) if names else ():
        for clause in sentence.text.split("; "):
            for listed in _lists(clause, pattern):
                before, last = clause[: listed[0].start()], listed[-1].end()
                told = [by_word.get(each[1].lower(), each[1]) for each in listed]
                own, shared = ITS_BONUS.match(clause, last), THEIR_BONUS.match(clause, last)
                if IS_BARRED.match(clause, last) or BARS.search(before):
                    barred.update(told[-1:] if clause.startswith(" none", last) else told[: -1 if shared else None])
                    if not shared:
                        continue
                    told = told[-1:]  # As in "no Science, Military gets +5%".
                is_chosen_from = IS_CLOSED.search(before) and not (shared or IS_OPEN.search(before))
                is_closed |= bool(is_chosen_from) or clause.startswith(" any", last)
                bonuses |= {name: int(shared[1]) if shared else bonuses.get(name, 0) for name in told}
                bonuses |= {told[-1]: int(own[1] or own[2])} if own else {}
                taken += [(sentence.line, found[0]) for found in (own, shared) if found]
    if not (barred or is_closed or taken):
        return Told({}, [])
    return Told({name: bonuses.get(name, 0) for name in (bonuses if is_closed else names) if name not in barred}, taken)


def _lists(clause: str, pattern: re.Pattern[str]) -> list[list[re.Match[str]]]:
    lists: list[list[re.Match[str]]] = []
    for found in pattern.finditer(clause):
        if lists and IN_A_LIST.fullmatch(clause, lists[-1][-1].end(), found.start()):
            lists[-1].append(found)
        else:
            lists.append([found])
    return lists
