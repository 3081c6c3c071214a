"""A forecast's figures, from which both the page and the API are made."""

from collections.abc import Sequence
from typing import Any

from campaigns.words import say
from combat.forecasts.models import Forecast
from rules.fight.exchange import Exchange
from rules.fight.hooks import Hooks
from rules.forecast import LEFT_OUT, MOST_ROUNDS, TACTICS
from rules.text import msg


def report(forecast: Forecast) -> dict[str, Any]:
    """A search has no odds of its own, only the risk at each count."""
    figures = {
        "id": forecast.id,
        "encounter": forecast.encounter_id,
        "status": forecast.status,
        "runs": forecast.runs,
        "played": forecast.played,
        "seed": forecast.seed,
        "is_stale": forecast.version != forecast.encounter.version,
        "untouchable": forecast.untouchable,
        **assumptions(forecast.encounter.campaign.game.exchange_model, forecast.encounter.campaign.game.mechanics),
    }
    return figures | ({"balance": _balance(forecast)} if forecast.foe else _odds(forecast))


def assumptions(exchange: type[Exchange] = Exchange, mechanics: Sequence[type[Hooks]] = ()) -> dict[str, list[str]]:
    draw = msg("A fight that lasts {length} is a draw.", length=exchange.count_rounds(MOST_ROUNDS))
    own = (line for mechanic in mechanics for line in mechanic.tactics)
    return {"tactics": [say(line) for line in (*TACTICS, *own, draw)], "left_out": [say(line) for line in LEFT_OUT]}


def _odds(forecast: Forecast) -> dict[str, Any]:
    if not (outlook := forecast.outlook):
        return {}
    wins = {side: outlook.wins.get(side, 0.0) for side in forecast.sides}
    unhurt = {"down": 0.0, "dead": 0.0}
    return {
        "wins": wins,
        "margins": {side: outlook.margin(share) for side, share in wins.items()},
        "draws": outlook.draws,
        "heroes": [{"id": hero, "name": name, **outlook.risks.get(hero, unhurt)} for hero, name in forecast.heroes],
        "any_down": outlook.any_down,
        "rounds": dict(sorted(outlook.rounds.items())),
        "likely_rounds": outlook.likely_rounds,
    }


def _balance(forecast: Forecast) -> dict[str, Any]:
    return {
        "foe": forecast.foe["name"],
        "risk": forecast.risk,
        "trying": forecast.trying,
        "tried": [{"count": count, "risk": risk} for count, risk in forecast.tried],
        "count": forecast.answer,
        "found_risk": dict(forecast.tried).get(forecast.answer),
    }
