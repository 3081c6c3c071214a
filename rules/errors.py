"""The ways in which a request is turned down. Each names its cause, and leaves everything as it was."""

from collections.abc import Mapping

from rules.text import Message


class Refusal(Exception):
    """Bad input, or a move that the rules forbid. A field is a dotted path, such as `weapons.0.damage`."""

    status = 400
    code = "refused"

    def __init__(self, message: Message, field: str = "", fields: Mapping[str, Message] | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.headers: dict[str, str] = {}
        self.field = field
        self.fields = dict(fields or ({field: message} if field else {}))


class Forbidden(Refusal):
    status = 403
    code = "forbidden"


class Conflict(Refusal):
    """An answer to a question that is closed, or a key used again for something else."""

    status = 409
    code = "conflict"


class TooMuch(Refusal):
    status = 413
    code = "too_much"


class TooFast(Refusal):
    """Done too often. It can be done again in `seconds`, at the latest."""

    status = 429
    code = "throttled"

    def __init__(self, message: Message, seconds: int) -> None:
        super().__init__(message)
        self.headers = {"Retry-After": str(seconds)}
