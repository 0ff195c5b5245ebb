"""What follows every sign-in and sign-out, whichever page it came through."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.utils import timezone

from classroom import devices
from classroom.models import User


@receiver(user_logged_in)
def start_sign_in(request: HttpRequest, user: User, **kwargs: Any) -> None:
    if path := devices.next_path(request):
        request.session[devices.CAME_FOR] = path
    if user.is_student:
        # The sign-in ends at a fixed time, so that playing never has to write to the session.
        user.signed_in_until = timezone.now() + timedelta(minutes=settings.NODICE_STUDENT_MINUTES)
        user.save(update_fields=["signed_in_until"])
        request.session.set_expiry(user.signed_in_until)


@receiver(user_logged_out)
def end_sign_in(request: HttpRequest, user: User | None, **kwargs: Any) -> None:
    if user and user.is_student:
        # Ending an older sign-in, left on another device, does not end the latest.
        latest = User.objects.filter(pk=user.pk, signed_in_until=request.session.get_expiry_date())
        latest.update(signed_in_until=None)
