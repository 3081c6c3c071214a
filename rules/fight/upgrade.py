"""Reads a flow that release 1.0 stored, in which the state of each mechanic lay among the fighter's own fields."""

from typing import Any

OF_A_FIGHTER = {
    "aboard": "aboard.machine",
    "pilots": "aboard.pilots",
    "casting": "casting",
    "held": "hold",
    "dropped": "disarmed.dropped",
    "faced": "fear.faced",
    "cowed_by": "fear.cowed_by",
    "opening": "opening.kind",
    "ready.opening": "opening.declared",
    "ready.save": "fear.next_face",
}
OF_A_CONDITION = {"armour": "ward.left", "full_armour": "ward.full", "mega": "ward.mega"}
"""Each field, and the state that now holds it."""


def from_first_release(flow: Any) -> Any:
    """A later flow comes back as it was. So does anything that is no flow, for the caller to refuse."""
    if not isinstance(flow, dict):
        return flow
    return flow | {key: _each(flow[key], _fighter) for key in ("fighters", "removed") if key in flow}


def _each(rows: Any, upgrade: Any) -> Any:
    return [upgrade(row) if isinstance(row, dict) else row for row in rows] if isinstance(rows, list) else rows


def _fighter(stored: dict[str, Any]) -> dict[str, Any]:
    if isinstance(ready := stored.get("ready"), dict):
        stored = stored | {f"ready.{key}": value for key, value in ready.items()}
        stored["next_face"] = ready.get("initiative")
    if "conditions" in stored:
        stored = stored | {"conditions": _each(stored["conditions"], lambda row: _with_states(row, OF_A_CONDITION))}
    return _with_states(stored, OF_A_FIGHTER)


def _with_states(stored: dict[str, Any], places: dict[str, str]) -> dict[str, Any]:
    if places.keys().isdisjoint(stored):
        return stored
    states: dict[str, Any] = {}
    for old, new in places.items():
        if value := stored.get(old):
            key, _dot, name = new.partition(".")
            states[key] = states.get(key, {}) | {name: value} if name else value
    return stored | {"states": states}
