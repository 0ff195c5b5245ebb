"""An OpenID Connect provider on loopback, which signs in whoever the test names."""

import json
import secrets
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa

CLIENT_ID, CLIENT_SECRET = "no-dice", "known to both sides"


class Provider(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Endpoints)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.key = rsa.generate_private_key(65537, 2048)
        self.person, self.is_down = {}, False
        self.codes, self.tokens = {}, {}


class Endpoints(BaseHTTPRequestHandler):
    def do_GET(self):
        provider, address = self.server, urlsplit(self.path)
        if provider.is_down:
            self.send_error(503)
        elif address.path == "/.well-known/openid-configuration":
            names = ("authorization", "token", "userinfo")
            endpoints = {f"{name}_endpoint": f"{provider.url}/{name}" for name in names}
            self.send_json(
                {"issuer": provider.url, "jwks_uri": f"{provider.url}/keys", **endpoints}
            )
        elif address.path == "/authorization":
            asked, code = dict(parse_qsl(address.query)), secrets.token_hex()
            provider.codes[code] = provider.person
            answer = urlencode({"code": code, "state": asked["state"]})
            self.send_response(302)
            self.send_header("Location", f"{asked['redirect_uri']}?{answer}")
            self.end_headers()
        elif address.path == "/keys":
            key = jwt.algorithms.RSAAlgorithm.to_jwk(provider.key.public_key(), as_dict=True)
            self.send_json({"keys": [{**key, "kid": "only"}]})
        else:
            self.send_json(provider.tokens[self.headers["Authorization"].removeprefix("Bearer ")])

    def do_POST(self):
        provider, token, now = self.server, secrets.token_hex(), int(time.time())
        asked = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        person = provider.codes.pop(asked["code"], None)
        if not person or asked["client_secret"] != CLIENT_SECRET:
            self.send_error(400)
            return
        provider.tokens[token] = person
        claims = {**person, "iss": provider.url, "aud": CLIENT_ID, "iat": now, "exp": now + 600}
        id_token = jwt.encode(claims, provider.key, "RS256", {"kid": "only"})
        self.send_json({"access_token": token, "token_type": "Bearer", "id_token": id_token})

    def send_json(self, body):
        self.send_response(200)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@contextmanager
def identity_provider():
    with Provider() as provider:
        threading.Thread(target=provider.serve_forever, daemon=True).start()
        try:
            yield provider
        finally:
            provider.shutdown()
