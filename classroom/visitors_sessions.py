"""Limits how many sessions one address can start without signing in.

Opening an invitation or a provider's sign-in stores a row, so strangers could fill the database.
"""

from datetime import timedelta

from allauth.core.internal.ratelimit import get_ip
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from classroom.middleware import Handler
from plumbing.throttles import Throttle

SESSIONS_PER_ADDRESS = 100
PERIOD = timedelta(minutes=5)


def ration_visitors_sessions(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response, session = get_response(request), request.session
        # Signing in saves the session at once, so one that is still unsaved is a visitor's.
        if session.modified and session.session_key is None and not session.is_empty():
            subject = f"sessions from {get_ip(request)}"
            if not Throttle(subject, SESSIONS_PER_ADDRESS, PERIOD).take():
                session.flush()
                return render(request, "429.html", status=429)
        return response

    return middleware
