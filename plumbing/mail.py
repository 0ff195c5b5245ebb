import logging
import smtplib
from base64 import b64encode

from django.core.mail import EmailMessage
from django.core.mail.backends import smtp

logger = logging.getLogger(__name__)


def send(message: EmailMessage) -> bool:
    """Send the message, and return whether it went. A failure is logged, never raised."""
    try:
        message.send()
    # smtplib's errors are OSErrors. An address that can't go in a header is a ValueError.
    except (OSError, ValueError) as error:
        logger.error("Mail could not be sent: %s", type(error).__name__)
        return False
    return True


class Connection(smtplib.SMTP):
    """An SMTP connection that can sign in with UTF-8 (RFC 4616). smtplib takes only ASCII."""

    def login(
        self, user: str, password: str, *, initial_response_ok: bool = True
    ) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, initial_response_ok=initial_response_ok)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            method, replies = "PLAIN", [f"\0{user}\0{password}"]
        else:
            method, replies = "LOGIN", [user, password]
        code, said = self.docmd("AUTH", method)
        for reply in replies:
            if code == 334:  # Go on.
                code, said = self.docmd(b64encode(reply.encode()).decode())
        if code != 235:
            raise smtplib.SMTPAuthenticationError(code, said)
        return code, said


class ConnectionOverTLS(Connection, smtplib.SMTP_SSL):
    pass


class Backend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[Connection]:
        return ConnectionOverTLS if self.use_ssl else Connection
