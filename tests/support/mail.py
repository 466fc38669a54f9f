"""A real SMTP server on loopback."""

import email
import email.policy
import socket

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self):
        self.mails, self.refusals = [], {}  # the answer to give for an address
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost")
        self.controller.start()
        return self

    def __exit__(self, *failure):
        self.controller.stop()

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self.refusals.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"

    def take(self):
        """The address and subject of each mail since the last call."""
        taken, self.mails = self.mails, []
        return sorted((str(mail["To"]), str(mail["Subject"])) for mail in taken)
