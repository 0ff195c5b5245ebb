"""A pretend platform on loopback, as strict as Moodle's and Canvas's sources say that they are."""

import json
import threading
import time
from datetime import datetime
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import rsa
from jwt.algorithms import RSAAlgorithm

MEMBERSHIP = "http://purl.imsglobal.org/vocab/lis/v2/membership#"
LEARNER, INSTRUCTOR = MEMBERSHIP + "Learner", MEMBERSHIP + "Instructor"
ISSUER = "https://issuer.example"
PAGE = 50


@cache
def key_named(kid):
    return rsa.generate_private_key(65537, 2048)


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        pretend, address = self.server.pretend, urlsplit(self.path)
        request = SimpleNamespace(
            url=self.path,
            path=address.path,
            query=dict(parse_qsl(address.query)),
            headers=self.headers,
            body=self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(),
            wire=self.wfile,
        )
        pretend.calls.append(request)
        page = address.path.rpartition("/")[2]
        if answer := pretend.instead.get(page, getattr(pretend, f"serve_{page}", None))(request):
            status, body, *headers = answer
            self.send_response(status)
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass


class Pretend:
    def __init__(self):
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.pretend = self
        self.server.handle_error = lambda *arguments: None  # We hang up on it on purpose.
        self.url = f"http://127.0.0.1:{self.server.server_port}"
        self.kids, self.calls, self.members, self.tokens = ["first"], [], [], {}
        # By the last part of a path: what to answer in place of the usual.
        self.instead = {}
        # Gives the tool's key set.
        self.tool_keys = None
        self.accepted, self.gradebook, self.stamps, self.non_students = [], {}, {}, set()

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.server.shutdown()
        self.server.server_close()

    def calls_to(self, page):
        return [call for call in self.calls if call.path.endswith(page)]

    def registration(self, **changes):
        return {
            "name": "Moodle",
            "issuer": ISSUER,
            "client_id": "hill",
            "deployment_id": "1",
            "addresses": self.url,
            **{f"{page}_url": f"{self.url}/{page}" for page in ("auth", "token", "keys")},
            **changes,
        }

    def read(self, token, audience):
        key = jwt.PyJWKSet.from_dict(self.tool_keys())[jwt.get_unverified_header(token)["kid"]]
        return jwt.decode(token, key, ["RS256"], audience=audience)

    def serve_keys(self, request):
        keys = (
            RSAAlgorithm.to_jwk(key_named(k).public_key(), True) | {"kid": k} for k in self.kids
        )
        return 200, {"keys": list(keys)}

    def serve_token(self, request):
        form = dict(parse_qsl(request.body))
        client = self.read(form["client_assertion"], self.url + request.path)["sub"]
        token = f"{client}-{time.monotonic_ns()}"
        self.tokens[f"Bearer {token}"] = client, form["scope"].rpartition("/")[2]
        return 200, {"access_token": token, "expires_in": 3600, "scope": form["scope"]}

    def is_allowed(self, request, scope):
        return self.tokens.get(request.headers["Authorization"]) == (request.query["client"], scope)

    def serve_scores(self, request):
        score = json.loads(request.body)
        who = score["userId"]
        stamp = int(datetime.fromisoformat(score["timestamp"]).timestamp())
        if not self.is_allowed(request, "score"):
            return 401, {}
        if request.headers["Content-Type"] != "application/vnd.ims.lis.v1.score+json":
            return 400, {}
        if who in self.non_students:
            return 422, {"errors": {"message": "User not found in course or is not a student"}}
        if "scoreGiven" in score and "scoreMaximum" not in score:
            return 422, {}
        if stamp <= self.stamps.get((request.url, who), 0):
            return 409, {"reason": "Refusing score with an earlier timestamp"}
        self.stamps[request.url, who] = stamp
        is_graded = "scoreGiven" in score and score["gradingProgress"] == "FullyGraded"
        self.gradebook[who] = score["scoreGiven"] / score["scoreMaximum"] if is_graded else None
        self.accepted.append(score)
        return 200, {}

    def serve_members(self, request):
        if not self.is_allowed(request, "contextmembership.readonly"):
            return 401, {}
        start = int(request.query.get("page", "At,Row0").removeprefix("At,Row"))
        address = f"{self.url}/members?client={request.query['client']}&page=At,Row"
        links = [f'<{address}0>; rel="first"']
        if start + PAGE < len(self.members):
            links.append(f'<{address}{start + PAGE}>; rel="next"')
        return 200, {"members": self.members[start : start + PAGE]}, ("Link", ",".join(links))
