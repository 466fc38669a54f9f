"""A stand-in for a browser's push service, on loopback. It decrypts and checks what it is sent."""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import jwt
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF


def encoded(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def point(data):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), data)


def decrypt(body, key, auth):
    """As RFC 8291 has a browser do it."""
    salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
    info = b"WebPush: info\0" + public_bytes(key) + sender
    shared = HKDF(hashes.SHA256(), 32, auth, info).derive(key.exchange(ec.ECDH(), point(sender)))
    cipher = HKDF(hashes.SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(shared)
    nonce = HKDF(hashes.SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(shared)
    return AESGCM(cipher).decrypt(nonce, sealed, None).rstrip(b"\0").removesuffix(b"\2")


def public_bytes(key):
    form = serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
    return key.public_key().public_bytes(*form)


class Mailbox:
    """One browser's subscription, and the messages that have come for it."""

    def __init__(self, origin):
        self.key, self.auth = ec.generate_private_key(ec.SECP256R1()), secrets.token_bytes(16)
        self.path, self.messages, self.status = f"/{secrets.token_hex(8)}", [], 201
        keys = {"p256dh": encoded(public_bytes(self.key)), "auth": encoded(self.auth)}
        self.offer = {"endpoint": origin + self.path, "keys": keys}

    def take(self):
        """The texts that have come since the last call."""
        taken, self.messages = self.messages, []
        return [message["body"] for message in taken]


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        box, headers = self.server.boxes[self.path], self.headers
        body = self.rfile.read(int(headers["Content-Length"]))
        token, key = (
            part[2:] for part in headers["Authorization"].removeprefix("vapid ").split(", ")
        )
        signer = point(urlsafe_b64decode(key + "=="))
        claims = jwt.decode(token, signer, ["ES256"], audience="http://127.0.0.1")
        assert (headers["Content-Encoding"], claims["sub"][:7]) == ("aes128gcm", "mailto:")
        message = json.loads(decrypt(body, box.key, box.auth))
        box.messages.append(message | {"key": key, "ttl": int(headers["TTL"])})
        self.send_response(box.status)
        self.send_header("Location", f"{self.server.origin}{self.path}")
        self.end_headers()

    def log_message(self, *arguments):
        pass


class PushService(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.boxes = f"http://127.0.0.1:{self.server_port}", {}
        Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def __exit__(self, *failure):
        self.shutdown()
        self.server_close()

    def mailbox(self):
        box = Mailbox(self.origin)
        self.boxes[box.path] = box
        return box
