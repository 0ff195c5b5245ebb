"""Mail settings as a school would type them, against a small mail server on this machine."""

from base64 import b64decode
from email import message_from_bytes, policy
from socketserver import StreamRequestHandler, TCPServer
from threading import Thread

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage

from nodice_site.settings.mail import mail_sender, mail_server
from plumbing import mail


class Conversation(StreamRequestHandler):
    def say(self, line):
        self.wfile.write(f"{line}\r\n".encode())

    def ask(self):
        self.say("334 ")
        return b64decode(self.rfile.readline()).decode()

    def handle(self):
        self.say("220 ready")
        for line in self.rfile:
            match line.upper().split():
                case [b"EHLO", *_]:
                    self.say(f"250-hello\r\n250 AUTH {self.server.method}")
                case [b"AUTH", method] if method.decode() == self.server.method:
                    plain = method == b"PLAIN"
                    given = self.ask().split("\0")[1:] if plain else [self.ask(), self.ask()]
                    self.say("235 in" if given == ["dice", "£5 note"] else "535 wrong")
                case [b"DATA"]:
                    self.say("354 go on")
                    lines = b"".join(iter(self.rfile.readline, b".\r\n"))
                    self.server.received.append(message_from_bytes(lines, policy=policy.default))
                    self.say("250 sent")
                case _:
                    self.say("250 fine")


@pytest.fixture
def post_office(settings):
    with TCPServer(("127.0.0.1", 0), Conversation) as server:
        server.method, server.received = "PLAIN", []
        url = f"smtp://dice:%C2%A35%20note@127.0.0.1:{server.server_address[1]}"
        for name, value in mail_server(url).items():
            setattr(settings, name, value)
        Thread(target=server.handle_request, daemon=True).start()
        yield server


def send(sender="dice@school.example"):
    return mail.send(EmailMessage("Hello", "", mail_sender(sender), ["reed@school.example"]))


@pytest.mark.parametrize("method", ["PLAIN", "LOGIN"])
def test_a_password_may_have_a_pound_sign(post_office, method):
    post_office.method = method
    assert send()
    assert len(post_office.received) == 1


def test_a_wrong_password_is_mail_that_was_not_sent(post_office, settings):
    settings.EMAIL_HOST_PASSWORD = "£6 note"
    assert not send()


@pytest.mark.parametrize(
    "name", ["St Mary's, Leeds", '"St Mary\'s, Leeds"', "École St. Jean (CM2)", 'The "Dice" Club']
)
def test_a_senders_name_arrives_as_it_was_typed(post_office, name):
    assert send(f"{name} <dice@school.example>")
    (sender,) = post_office.received[0]["From"].addresses
    assert (sender.display_name, sender.addr_spec) == (name.strip('"'), "dice@school.example")


@pytest.mark.parametrize("sender", ["", "Hill School", "a@x.example, b@x.example", "A <a@>"])
def test_a_sender_that_cannot_work_stops_the_start(sender):
    with pytest.raises(ImproperlyConfigured, match="NODICE_MAIL_FROM"):
        mail_sender(sender)


@pytest.mark.parametrize(
    ("url", "starttls", "tls_from_the_start"),
    [
        ("smtps://mail.example", False, True),
        ("smtps://mail.example:465", False, True),
        ("smtps://mail.example:587", True, False),
        ("smtp+ssl://mail.example:465", False, True),
        ("smtp+tls://mail.example:587", True, False),
    ],
)
def test_the_scheme_picks_the_encryption(settings, url, starttls, tls_from_the_start):
    for name, value in mail_server(url).items():
        setattr(settings, name, value)
    backend = mail.Backend()
    assert backend.use_tls == starttls
    assert (backend.connection_class.default_port == 465) == tls_from_the_start
