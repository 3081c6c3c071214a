from contextlib import closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

from tests.server import Server


def test_djangos_deployment_checks_pass_with_an_https_address(tmp_path):
    done = Server(tmp_path, ROUNDKEEPER_URL="https://table.example").run("check", "--deploy", "--fail-level", "WARNING")
    assert done.returncode == 0, done.stderr


def test_plain_http_is_sent_to_https_except_for_the_health_check(tmp_path):
    with Server(tmp_path, ROUNDKEEPER_URL="https://table.example") as server:

        def get(path, **headers):
            with closing(HTTPConnection(urlsplit(server.url).netloc)) as line:
                line.request("GET", path, headers=headers)
                return line.getresponse()

        assert get("/").headers["Location"] == "https://table.example/"
        assert get("/healthz").status == 200
        assert "max-age=31536000" in get("/", **{"X-Forwarded-Proto": "https"}).headers["Strict-Transport-Security"]


def test_several_web_processes_need_postgresql_and_redis(tmp_path):
    done = Server(tmp_path).run("serve", "--port", "0", "--workers", "2")
    assert done.returncode == 1
    assert "need DATABASE_URL and REDIS_URL" in done.stderr
