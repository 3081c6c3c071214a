"""However a request goes wrong, a script gets the API's one error form and a person gets a page."""

import json
import uuid

import pytest
from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.test import Client
from django.urls import path
from rest_framework import generics, serializers
from rest_framework.decorators import api_view
from rest_framework.response import Response

from accounts.models import Token, User
from config import urls
from rules.errors import Conflict, Forbidden, Refusal, TooMuch
from rules.text import msg

FAULTS = {
    "die": lambda: Refusal(msg("A d20 has no face {face}.", face=21), field="dice.strike"),
    "sheet": lambda: Refusal(msg("The sheet has mistakes."), fields={"level": msg("Levels start at 1.")}),
    "late": lambda: Conflict(msg("That question is closed.")),
    "huge": lambda: TooMuch(msg("That is too many wolves.")),
    "role": lambda: Forbidden(msg("Only a GM may do that.")),
    "denied": PermissionDenied,
    "missing": lambda: Http404("No Secret matches the given query."),
    "bug": ZeroDivisionError,
}


class Grant(serializers.Serializer):
    character = serializers.UUIDField()
    xp = serializers.IntegerField(min_value=1)


class Grants(serializers.Serializer):
    grants = Grant(many=True)


class Numbers(generics.ListAPIView):
    def list(self, request):
        return self.get_paginated_response(self.paginate_queryset(list(range(150))))


@api_view(["POST"])
def count_grants(request):
    form = Grants(data=request.data)
    form.is_valid(raise_exception=True)
    return Response({"count": len(form.validated_data["grants"])})


def fail(request, fault):
    error = FAULTS[fault]()
    raise error


urlpatterns = [
    path("api/v1/grants/", count_grants),
    path("api/v1/numbers/", Numbers.as_view()),
    path("api/v1/fail/<fault>/", api_view(["GET"])(fail)),
    path("fail/<fault>/", fail),
    *urls.urlpatterns,
]
handler500 = urls.handler500
pytestmark = [pytest.mark.django_db, pytest.mark.urls(__name__)]


@pytest.fixture
def owner():
    return User.objects.create_user("mara")


@pytest.fixture
def script(owner):
    _, secret = Token.objects.issue(user=owner, name="Dice bot")
    return Client(headers={"Authorization": f"Token {secret}"}, raise_request_exception=False)


def send(script, body):
    return script.post("/api/v1/grants/", body, content_type="application/json")


@pytest.mark.parametrize(
    ("fault", "status", "code"),
    [
        ("late", 409, "conflict"),
        ("huge", 413, "too_much"),
        ("role", 403, "forbidden"),
        ("denied", 403, "permission_denied"),
        ("missing", 404, "not_found"),
        ("bug", 500, "server_error"),
    ],
)
def test_each_fault_has_its_status_in_the_api_and_the_pages(script, fault, status, code):
    reply = script.get(f"/api/v1/fail/{fault}/")
    assert (reply.status_code, reply.json()["code"], set(reply.json())) == (status, code, {"code", "detail"})
    page = script.get(f"/fail/{fault}/")
    assert page.status_code == status
    assert "Back to your campaigns" in page.text
    assert "Secret" not in reply.text + page.text


def test_a_refusal_names_its_cause_and_its_field(script):
    cause = "A d20 has no face 21."
    assert script.get("/api/v1/fail/die/").json() == {
        "code": "refused",
        "detail": cause,
        "fields": {"dice.strike": [cause]},
    }
    assert cause in script.get("/fail/die/").text


def test_the_detail_includes_what_the_fields_say(script):
    assert script.get("/api/v1/fail/sheet/").json()["detail"] == "The sheet has mistakes. level: Levels start at 1."


def test_a_nested_mistake_is_found_by_its_path(script):
    error = send(script, {"grants": [{"character": uuid.uuid4(), "xp": xp} for xp in (5, 0)]}).json()
    assert list(error["fields"]) == ["grants.1.xp"]
    assert error["detail"] == "grants.1.xp: Ensure this value is greater than or equal to 1."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"grants": ', "JSON parse error"),
        ("[]", "JSON object"),
        ('{"a": ' + "[" * 40 + "]" * 40 + "}", "nested"),
        ('{"a": ' + "[" * 100_000 + "]" * 100_000 + "}", "nested"),
        (r'{"a": ["Ke\u0000sh"]}', "NUL"),
        (r'{"\ud800": 1}', "surrogate"),
        ('{"a": 1e999}', "too large"),
    ],
    ids=["cut short", "list", "deep", "very deep", "nul", "surrogate", "infinite"],
)
def test_an_unreadable_body_is_a_400(script, body, cause):
    reply = send(script, body)
    assert reply.status_code == 400
    assert cause in reply.json()["detail"]


def test_the_largest_award_fits_and_a_body_past_the_limit_is_a_413(script):
    grants = [{"character": str(uuid.uuid4()), "xp": 1_000_000}] * 20_000
    assert send(script, json.dumps({"grants": grants}, indent=4)).json() == {"count": 20_000}
    reply = send(script, {"reason": "x" * 6 * 2**20})
    assert (reply.status_code, reply.json()["code"]) == (413, "too_much")


def test_an_unknown_route_is_a_404_in_json():
    reply = Client(enforce_csrf_checks=True).post("/api/v1/dragons/")
    assert (reply.status_code, reply.json()["code"]) == (404, "not_found")


def test_a_list_leads_to_its_next_page(script):
    first = script.get("/api/v1/numbers/").json()
    assert first["results"] == list(range(100))
    assert script.get(first["next"]).json() == {"results": list(range(100, 150)), "next": None}


def test_a_session_is_no_token(client, owner):
    client.force_login(owner)
    reply = client.get("/api/v1/numbers/")
    assert (reply.status_code, reply["WWW-Authenticate"], reply.json()["code"]) == (401, "Token", "not_authenticated")


def test_revoking_one_token_leaves_the_others(script, owner):
    _, secret = Token.objects.issue(user=owner, name="Spreadsheet")
    owner.tokens.get(name="Dice bot").delete()
    assert script.get("/api/v1/numbers/").status_code == 401
    assert script.get("/api/v1/numbers/", headers={"Authorization": f"Token {secret}"}).status_code == 200
    assert secret not in str(list(Token.objects.values()))


@pytest.mark.parametrize("demo", [True, False])
def test_a_demo_user_gets_in_only_while_the_demo_is_on(script, owner, settings, demo):
    User.objects.filter(pk=owner.pk).update(is_demo=True)
    script.force_login(owner)
    settings.DEMO = demo
    assert script.get("/api/v1/numbers/").status_code == (200 if demo else 401)
    assert script.get("/healthz").wsgi_request.user.is_authenticated is demo
