"""What a mechanic stores on a fighter, a condition or the whole fight. The flow carries it without reading it."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import TypeAdapter

S = TypeVar("S", bound="State")
Hook = TypeVar("Hook", bound=Callable[..., Any])

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


@dataclass(frozen=True)
class State:
    """The base of a frozen dataclass whose fields all have defaults. Only those that differ are stored."""

    key: ClassVar[str]
    """What stored fights call it, so it never changes."""


def only_with(kind: type[State]) -> Callable[[Hook], Hook]:
    """Marks a hook that does nothing until some fighter has this state. A table does not call it before then."""

    def mark(hook: Hook) -> Hook:
        vars(hook)["state_key"] = kind.key
        return hook

    return mark


@dataclass(eq=False)
class Stateful:
    states: dict[str, dict[str, Any]] = field(default_factory=dict, kw_only=True)
    """Those that are not blank, as they are stored. They go with the flow, and so are undone with it."""

    def __post_init__(self) -> None:
        self._read: dict[type[State], Any] = {}
        self.on_state: Callable[[str], None] | None = None
        """Its table listens, to wake the hooks that are `only_with` a state."""

    def state(self, kind: type[S]) -> S:
        state: S | None = self._read.get(kind)
        if state is None:
            stored = self.states.get(kind.key)
            state = self._read[kind] = _adapter(kind).validate_python(stored) if stored else kind()
        return state

    def set_state(self, state: State) -> None:
        self._read[type(state)] = state
        if stored := _adapter(type(state)).dump_python(state, mode="json", exclude_defaults=True):
            self.states[state.key] = stored
            if self.on_state:
                self.on_state(state.key)
        else:
            self.states.pop(state.key, None)

    def change(self, kind: type[State], /, **fields: Any) -> None:
        self.set_state(replace(self.state(kind), **fields))
