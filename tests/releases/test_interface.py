"""No route, method, field, command or flag of any release has gone."""

import tomllib

import pytest

from roundkeeper.management.commands import serve
from tests.releases import interface
from tests.releases.reading import HERE, RELEASES, read_json

every_release = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def gone_from_pages_and_commands(release):
    return set((release / "interface.txt").read_text().splitlines()) - interface.pages_and_commands()


def test_this_version_is_frozen():
    version = tomllib.loads((HERE.parent.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]["version"]
    assert HERE / version.rpartition(".")[0] in RELEASES


@every_release
def test_the_api_has_lost_nothing(release, client, db):
    assert (
        interface.api(read_json(release / "openapi.json.gz")) - interface.api(client.get("/api/v1/schema/").json())
        == set()
    )


@every_release
def test_no_page_command_or_flag_has_gone(release):
    assert gone_from_pages_and_commands(release) == set()


def test_a_lost_route_method_or_field_is_noticed():
    schema = read_json(RELEASES[0] / "openapi.json.gz")
    before = interface.api(schema)
    del schema["paths"]["/api/v1/archives/"]
    del schema["paths"]["/api/v1/me/"]["patch"]
    del schema["components"]["schemas"]["Character"]["properties"]["health"]
    assert before - interface.api(schema) >= {
        "POST /api/v1/archives/",
        "PATCH /api/v1/me/",
        "GET /api/v1/campaigns/*/characters/ 200.results[].health",
    }


def test_a_lost_page_or_flag_is_noticed(monkeypatch, settings):
    monkeypatch.setattr(serve.Command, "add_arguments", lambda self, parser: None)
    settings.ROOT_URLCONF = "accounts.urls"
    assert gone_from_pages_and_commands(RELEASES[0]) >= {"roundkeeper serve --demo", "/fights/*/"}
