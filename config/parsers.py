"""Reads JSON bodies, and refuses what no later code or database should have to meet."""

import sys
from collections.abc import Mapping
from typing import IO, Any

from django.utils.translation import gettext as _
from rest_framework import parsers
from rest_framework.exceptions import ParseError

from rules import storable

MAX_DEPTH = 32


class JSONParser(parsers.JSONParser):
    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> dict[str, Any]:
        try:
            body = super().parse(stream, media_type, parser_context)
        except RecursionError:
            raise too_deep() from None
        if not isinstance(body, dict):
            raise ParseError(_("The body must be a JSON object."))
        check(body, depth=0)
        return body


def check(value: object, depth: int) -> None:
    match storable.flaw(value, deepest=MAX_DEPTH - depth, largest=sys.float_info.max):
        case "depth":
            raise too_deep()
        case "text":
            raise ParseError(_("Text cannot hold a NUL character or half of a surrogate pair."))
        case "number":
            raise ParseError(_("The body holds a number that is too large."))


def too_deep() -> ParseError:
    return ParseError(_("The body is nested more than %(limit)d levels deep.") % {"limit": MAX_DEPTH})
