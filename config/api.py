"""The one form of an API error: `code`, a `detail` that names the cause, and `fields` for a form's errors."""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.conf import settings
from django.core import exceptions as django_errors
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.settings import api_settings
from rest_framework.views import exception_handler

from campaigns.words import say
from config.middleware import refuse
from roundkeeper import disk
from rules.errors import Refusal, TooMuch

FIELDS_IN_DETAIL = 3
FIELDS_LISTED = 100


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    match error:
        case Refusal():
            return refusal(error)
        case exceptions.ValidationError() | django_errors.ValidationError():
            fields = dict(islice(flatten(as_serializer_error(error)), FIELDS_LISTED))
            return answer(400, Refusal.code, summary(fields), fields)
        case django_errors.RequestDataTooBig():
            detail = _("The request is larger than the limit of %(limit)d MB.")
            return answer(413, TooMuch.code, detail % {"limit": settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20})
        case Http404():
            error = exceptions.NotFound(_("There is nothing here, or it is not yours to see."))
        case django_errors.PermissionDenied():
            error = exceptions.PermissionDenied(str(error) or _("Your role in this campaign does not allow that."))
    response = exception_handler(error, context)
    if response is not None and isinstance(error, exceptions.APIException):
        response.data = {"code": error.get_codes(), "detail": error.detail}
    return response


def refusal(error: Refusal) -> Response:
    detail = say(error.message)
    fields = {path: [say(message)] for path, message in islice(error.fields.items(), FIELDS_LISTED)}
    unsaid = {path: sentences for path, sentences in fields.items() if sentences[0] not in detail}
    return answer(error.status, error.code, f"{detail} {summary(unsaid)}".strip(), fields, error.headers)


def answer(
    status: int,
    code: str,
    detail: str,
    fields: dict[str, list[str]] | None = None,
    headers: dict[str, str] | None = None,
) -> Response:
    return Response(
        {"code": code, "detail": detail, **({"fields": fields} if fields else {})}, status=status, headers=headers
    )


def flatten(errors: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[str, list[str]]]:
    """Nested errors by dotted path, as in `grants.2.xp`."""
    if isinstance(errors, str):
        errors = [errors]
    if errors and isinstance(errors, list) and all(isinstance(error, str) for error in errors):
        yield ".".join(path) or api_settings.NON_FIELD_ERRORS_KEY, errors
        return
    for key, inner in errors.items() if isinstance(errors, dict) else enumerate(errors):
        yield from flatten(inner, path if key == api_settings.NON_FIELD_ERRORS_KEY else (*path, str(key)))


def summary(fields: dict[str, list[str]]) -> str:
    return " ".join(
        sentences[0] if path == api_settings.NON_FIELD_ERRORS_KEY else f"{path}: {sentences[0]}"
        for path, sentences in islice(fields.items(), FIELDS_IN_DETAIL)
    )


@csrf_exempt
def no_such_route(request: HttpRequest) -> JsonResponse:
    detail = _("The API has no such route. Routes end with a slash, and /api/v1/schema/ lists them.")
    return JsonResponse({"code": exceptions.NotFound.default_code, "detail": detail}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    if disk.is_full(sys.exception()):  # Outside any view, as when a middleware reads an upload.
        return refuse(request, disk.DiskFull())
    if request.path.startswith("/api/"):
        detail = _("Something went wrong on the server. Its log has the cause.")
        return JsonResponse({"code": "server_error", "detail": detail}, status=500)
    return defaults.server_error(request)


def describe_errors(result: dict[str, Any], **context: object) -> dict[str, Any]:
    """Adds the error form to every operation of the OpenAPI schema."""
    text = {"type": "string"}
    fields = {"type": "object", "additionalProperties": {"type": "array", "items": text}}
    result["components"].setdefault("schemas", {})["Error"] = {
        "type": "object",
        "required": ["code", "detail"],
        "properties": {"code": text, "detail": text, "fields": fields},
    }
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {
                "description": "The request was refused, and nothing changed.",
                "content": {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}},
            }
    return result
