"""The bars of the chart of a fight's length."""

from dataclasses import dataclass

MOST_BARS = 10


@dataclass
class Bar:
    rounds: str
    share: float
    height: int


def bars(rounds: dict[int, float]) -> list[Bar]:
    """Lengths that spread widely share bars. The tallest is 100 high."""
    if not rounds:
        return []
    low, high = min(rounds), max(rounds)
    width = (high - low) // MOST_BARS + 1
    spans = [range(start, min(start + width, high + 1)) for start in range(low, high + 1, width)]
    shares = [sum(rounds.get(length, 0) for length in span) for span in spans]
    return [
        Bar(f"{span[0]}–{span[-1]}" if len(span) > 1 else str(span[0]), share, round(100 * share / max(shares)))
        for span, share in zip(spans, shares, strict=True)
    ]
