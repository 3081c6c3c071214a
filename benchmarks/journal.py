"""The server's time for a journal page of the usual size, of ten times that, and of Markdown that expands."""

import uuid
from urllib.error import HTTPError

from benchmarks.harness import Account, Server, new_campaign, report, serve

USUAL, LONGEST = 5_000, 50_000
VIEWS = 5


def filled(unit: str, head: str = "", size: int = LONGEST) -> str:
    return (head + unit * ((size - len(head)) // len(unit))).strip()


PROSE = "The **mill** stands by [[The river]], and [grinds](https://example.org/flour) all night.\n\n"
ORDINARY = {
    "Prose": filled(PROSE),
    "A table": filled("| Rope | 12 | 3 kg | no |\n", "| Item | Price | Weight | Rare |\n|-|-|-|-|\n"),
    "A list": filled("- A sack of flour\n  - torn\n"),
}
COSTLY = {
    "Wide tables with short rows": filled("|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "a\n" * 250 + "\n"),
    "A long link used many times": filled("[a] ", f"[a]: https://example.org/{'a' * 25_000}\n\n"),
    "A long title used many times": filled("[a] ", f"[a]: /a '{'a' * 25_000}'\n\n"),
    "Quotes that are cut short": filled("> # a\na\n"),
    "Short quotes before a long one": filled(">\n", "> # a\na\n" * 200),
    "Deep quotes with a long tail": filled("a\n", ">" * 19),
    "Deep lists": filled("- " * 9 + "a\n"),
}


def write(gm: Account, campaign: str, text: str) -> str:
    return f"pages/{gm.call(f'{campaign}pages/', {'title': uuid.uuid4().hex, 'text': text})['id']}/"


def measure(server: Server) -> None:
    gm = server.add_user("gm")
    campaign = new_campaign(gm)
    for name, text in {
        "Prose": filled(PROSE, size=USUAL),
        **{f"{k}, ten times": v for k, v in ORDINARY.items()},
    }.items():
        page, start = write(gm, campaign, text), server.cpu_seconds()
        for _ in range(VIEWS):
            gm.call(page)
        report(f"{name}: a view", (server.cpu_seconds() - start) * 1000 / VIEWS, "ms")
    for name, text in COSTLY.items():
        start = server.cpu_seconds()
        try:
            write(gm, campaign, text)
        except HTTPError as refusal:
            report(f"{name}: {refusal.code}", (server.cpu_seconds() - start) * 1000, "ms", aim=1000)
        else:
            raise SystemExit(f"{name}: the page was accepted.")
    report("The server's memory, at the end", server.memory_mb(), "MB", aim=300)


if __name__ == "__main__":
    with serve() as running:
        measure(running)
