"""A real server mails a link to reset a password, through a stand-in mail server on loopback."""

import re
import shutil
import ssl
import subprocess
import threading
from base64 import b64decode
from email import message_from_bytes, policy
from socketserver import BaseRequestHandler, TCPServer

import pytest

from tests.platform.visitor import Visitor
from tests.server import Server

pytestmark = pytest.mark.skipif(not shutil.which("openssl"), reason="Needs openssl, to make a certificate.")


class Postman(BaseRequestHandler):
    """Enough SMTP for one mail. It takes a password only once the line is encrypted."""

    is_encrypted = False

    def handle(self):
        self.request.settimeout(10)
        self.lines = self.request.makefile("rb")
        if self.server.begins_encrypted:
            self.encrypt()
        self.say("220 Ready")
        while (words := self.lines.readline().split()) and words[0].upper() != b"QUIT":
            self.obey(words[0].upper(), words[-1])
        self.say("221 Bye")
        self.request.close()

    def obey(self, verb, argument):
        match verb:
            case b"EHLO":
                self.say("250-Hello\r\n250 " + ("AUTH PLAIN" if self.is_encrypted else "STARTTLS"))
            case b"STARTTLS":
                self.say("220 Go on")
                self.encrypt()
            case b"AUTH":
                self.server.logins.append(b64decode(argument).decode().split("\0")[1:])
                self.say("235 Welcome")
            case b"DATA":
                self.say("354 Go on")
                mail = b"".join(iter(self.lines.readline, b".\r\n"))
                self.server.mails.append(message_from_bytes(mail, policy=policy.default))
                self.say("250 Taken")
            case _:
                self.say("250 Yes")

    def encrypt(self):
        self.request = self.server.tls.wrap_socket(self.request, server_side=True)
        self.lines, self.is_encrypted = self.request.makefile("rb"), True

    def say(self, line):
        self.request.sendall(f"{line}\r\n".encode())


@pytest.fixture
def post_office(tmp_path):
    make = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=127.0.0.1"
    subprocess.run([*make.split(), "-addext", "subjectAltName=IP:127.0.0.1"], cwd=tmp_path, check=True)
    with TCPServer(("127.0.0.1", 0), Postman) as office:
        office.certificate, office.logins, office.mails = str(tmp_path / "cert.pem"), [], []
        office.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        office.tls.load_cert_chain(office.certificate, tmp_path / "key.pem")
        threading.Thread(target=office.serve_forever, args=(0.01,), daemon=True).start()
        yield office
        office.shutdown()


@pytest.mark.parametrize(("scheme", "password"), [("smtps", "plain"), ("smtp+tls", "a/b+c@d#e")])
def test_a_forgotten_password_is_replaced_by_mail(tmp_path, post_office, scheme, password):
    post_office.begins_encrypted = scheme == "smtps"
    address = f"{scheme}://host@example.org:{password}@127.0.0.1:{post_office.server_address[1]}"
    with Server(tmp_path, EMAIL_URL=address, SSL_CERT_FILE=post_office.certificate) as server:
        server.add_user("mara").patch("me/", {"email": "mara@example.org"})
        mara = Visitor(server)
        mara.submit("/reset/", {"email": "mara@example.org"})

        assert post_office.logins == [["host@example.org", password]], server.log
        [mail] = post_office.mails
        assert (mail["From"], mail["To"]) == ("roundkeeper@localhost", "mara@example.org")
        link = re.search(rf"{server.url}(\S+)", mail.get_content())[1]
        mara.submit(link, dict.fromkeys(("new_password1", "new_password2"), "ten golden cranes"))
        assert "Your campaigns" in mara.log_in("mara", "ten golden cranes").open("/").text
