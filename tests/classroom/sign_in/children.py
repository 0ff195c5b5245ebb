"""What a child does at the sign-in pages, through a test client."""

from django.contrib.auth import get_user
from django.urls import reverse

from classroom.models import Card

SIGN_IN = "/sign-in/"


def card_of(student):
    return Card.objects.get(student=student).secrets


def who_is_on(client):
    user = get_user(client)
    return user if user.is_authenticated else None


def tap(client, student, pictures=None, classroom=None, query=""):
    url = reverse(
        "classroom:tapped_name", args=[(classroom or student.home_class).code, student.pk]
    )
    return client.post(url + query, {"secret": " ".join(pictures or card_of(student).pictures)})


def tap_wrongly(client, student, times=1):
    backwards = card_of(student).pictures[::-1]
    return [tap(client, student, backwards) for _ in range(times)][-1]


def type_words(client, student, password=None):
    typed = {"username": student.username, "password": password or card_of(student).password}
    return client.post(SIGN_IN, typed)


def scan(client, student):
    return client.get(card_of(student).link_path)
