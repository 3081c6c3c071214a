"""Posting to a stand-in for Discord, which listens on loopback."""

import io
import json
import threading
import time
import zipfile
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.utils import timezone

from campaigns import log
from campaigns.models import Campaign
from play.discord import client
from play.discord.models import Webhook
from roundkeeper.sweep import sweep
from rules.story import Entry
from rules.text import named

TOKEN = "s3cret-" * 9
PATH = f"/api/webhooks/123456789012345678/{TOKEN}"


class Channel(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append((self.path, self.headers["User-Agent"], body))
        status, headers, answer = self.server.answers.pop(0) if self.server.answers else (200, {}, {})
        if status is None:
            return
        time.sleep(self.server.delay)
        if status == 200:
            self.server.posts.append(body["content"])
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    def log_message(self, *_line):
        pass


@pytest.fixture(autouse=True)
def discord(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Channel) as server:
        server.requests, server.posts, server.answers, server.delay = [], [], [], 0
        monkeypatch.setattr(
            client, "HTTPSConnection", lambda _host, timeout: HTTPConnection(*server.server_address, timeout=timeout)
        )
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def connect(club, status=200, **settings):
    body = {"url": f"https://discord.com{PATH}", "language": "en", "posts_log": True} | settings
    return club.gm.call("put", f"{club.path}discord/", body, status)


def seconds_to_wait():
    return (Webhook.objects.get().due - timezone.now()).total_seconds()


def later():
    Webhook.objects.update(due=timezone.now())
    sweep()


def test_the_channel_hears_what_the_players_see(
    club, discord, fight, kesh, ogre, key, django_capture_on_commit_callbacks
):
    log.write(club.campaign, [Entry(named("Old news"))])
    connect(club)
    club.gm.browser.post(f"/{club.path}talk/", {"key": key(), "text": "/w Player Psst"})
    assert club.campaign.log.filter(words__contains="psst").exists()
    lurker = {"character": club.character("Lurker"), "hidden": True}
    with django_capture_on_commit_callbacks(execute=True):
        log.write(club.campaign, [Entry(named("A trap"), gm_only=True), Entry(named("@everyone **run**"))])
        fight(kesh, ogre, lurker).begin(Lurker=20, Kesh=18, Ogre=3)
    sweep()

    heard = "\n".join(discord.posts)
    assert r"\@everyone \*\*run\*\*" in heard
    assert heard.count("The ford: Kesh has the turn.") == 1
    assert not any(secret in heard for secret in ("Lurker", "A trap", "Psst", "Old news"))
    for path, agent, body in discord.requests:
        assert path.endswith(f"/{TOKEN}?wait=true")
        assert agent.startswith("DiscordBot (")
        assert body["allowed_mentions"] == {"parse": []}


def test_turns_alone_are_posted_in_the_channels_language(club, discord, duel):
    connect(club, language="fr", posts_log=False)
    sweep()
    assert [post.replace("\N{NO-BREAK SPACE}", " ") for post in discord.posts[1:]] == ["The ford : au tour de Kesh."]


def test_a_long_entry_is_split_and_loses_nothing(club, discord):
    connect(club)
    log.write(club.campaign, [Entry(named("*🎲" * 1500))])
    sweep()
    assert max(len(post.encode("utf-16-le")) // 2 for post in discord.posts) <= 2000
    assert "".join(discord.posts[1:]).replace("\n", "") == r"\*🎲" * 1500


@pytest.mark.parametrize(
    "answer",
    [(429, {}, {"retry_after": 600.5}), (200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "600.5"}, {})],
)
def test_a_rate_limit_is_waited_out(club, discord, answer):
    discord.answers.append(answer)
    connect(club)
    log.write(club.campaign, [Entry(named("Dawn"))])
    sweep()
    sweep()
    assert len(discord.requests) == 1
    assert 500 < seconds_to_wait() < 601
    later()
    assert discord.posts[1:] == ["Dawn"]


@pytest.mark.parametrize("status", [None, 302, 503])
def test_an_outage_backs_off_and_the_gm_is_told(club, gm, player, discord, status):
    discord.answers += [(status, {"Location": "/elsewhere"}, {})] * 2
    connect(club)
    sweep()
    later()
    assert len(discord.requests) == 2
    assert seconds_to_wait() > 30
    assert "Discord cannot be reached" in gm.browser.get(f"/{club.path}").text
    assert "Discord" not in player.browser.get(f"/{club.path}").text
    later()
    assert len(discord.posts) == 1
    assert gm.get(f"{club.path}discord/")["trouble"] == ""


@pytest.mark.parametrize("status", [401, 404])
def test_a_deleted_webhook_is_not_tried_again(club, gm, discord, status):
    discord.answers.append((status, {}, {}))
    connect(club)
    sweep()
    later()
    assert len(discord.requests) == 1
    assert "posting has stopped" in gm.browser.get(f"/{club.path}settings/").text


def test_a_slow_answer_is_waited_for(club, gm, discord):
    discord.delay = 2.5
    connect(club)
    sweep()
    assert (len(discord.posts), Webhook.objects.get().outbox, gm.get(f"{club.path}discord/")["trouble"]) == (1, [], "")


def test_a_post_whose_answer_comes_too_late_is_not_repeated(club, discord, monkeypatch, caplog):
    discord.delay = 0.3
    connect(club)
    with monkeypatch.context() as impatient:
        impatient.setattr(client, "ANSWER_SECONDS", 0.05)
        sweep()
    log.write(club.campaign, [Entry(named("Dawn"))])
    later()
    assert discord.posts[1:] == ["Dawn"]
    assert "no answer" in caplog.text


def test_a_post_that_could_not_be_sent_is_kept(club, discord, caplog):
    connect(club)
    discord.shutdown()
    discord.server_close()
    sweep()
    assert len(Webhook.objects.get().outbox) == 1
    assert "ConnectionRefusedError" in caplog.text


@pytest.mark.parametrize("status", [400, 403, 404, 500])
def test_a_failure_is_logged_with_its_cause_and_without_the_secret(club, discord, caplog, status):
    discord.answers.append((status, {}, {"message": "Unknown Channel", "code": 10003}))
    connect(club)
    sweep()
    [line] = caplog.messages
    assert all(part in line for part in (club.id, f" {status} ", "Unknown Channel"))
    assert TOKEN not in line


@pytest.mark.parametrize("query", ["?thread_id=987654321098765432", "/?wait=true&thread_id=987654321098765432"])
def test_posts_go_to_the_thread_that_the_address_names(club, discord, query):
    connect(club, url=f"https://discord.com{PATH}{query}")
    sweep()
    connect(club)
    sweep()
    asked = [path.partition("?")[2] for path, _agent, _body in discord.requests]
    assert asked == ["wait=true&thread_id=987654321098765432", "wait=true"]


def test_only_discords_addresses_are_taken_and_never_by_the_demo(club, gm):
    for start in ("http://discord.com", "https://discord.com.example", "https://discord.com@a.example"):
        assert "url" in connect(club, 400, url=start + PATH)["fields"]
    assert "url" in connect(club, 400, url=f"https://discord.com{PATH}?thread_id=general")["fields"]
    typed = {"discord-url": "https://discord.com/channels/1", "discord-language": "en", "discord-posts_log": "on"}
    refused = gm.browser.post(f"/{club.path}discord/", typed).text
    assert "Paste the address" in refused
    assert typed["discord-url"] in refused
    connect(club, url=f"https://canary.discordapp.com{PATH}")
    Campaign.objects.update(is_demo=True)
    assert "demo" in connect(club, 400)["detail"]


def test_the_address_is_never_given_back(club, gm):
    answer = connect(club)
    archive = zipfile.ZipFile(io.BytesIO(gm.api.get(f"/api/v1/{club.path}archive/").content))
    settings = gm.browser.get(f"/{club.path}settings/").text
    assert "123456789012345678" in settings
    assert TOKEN not in f"{answer} {settings} {[archive.read(name) for name in archive.namelist()]}"
