"""A child's device, sitting a check through the same requests as its script makes."""

from django.urls import reverse

from gameplay.actions.games import start_assignment
from gameplay.engine.equation import Step
from tests.cast import signed_in


class Device:
    def __init__(self, check, student):
        self.game, self.client = start_assignment(check, student), signed_in(student)
        self.url = reverse("gameplay:check_step", args=[self.game.pk])
        self.question = None

    def post(self, **fields):
        answer = self.client.post(self.url, fields).json()
        self.question = answer["question"]
        return answer

    def start(self):
        return self.post(next="")["question"]

    def reply(self, right=True, **fields):
        result = Step.parse(self.question["text"]).result
        asked = {"place": self.question["place"], "question": self.question["text"]}
        return asked | {"typed": result + (not right), "ended": "entered", "took_ms": 2000} | fields

    def answer(self, right=True, **fields):
        return self.post(**self.reply(right, **fields), next="")

    def practise(self):
        self.start()
        for _ in range(3):
            self.answer(right=False)
        return self

    def finish(self, misses=0):
        while self.question:
            self.answer(right=misses <= 0)
            misses -= 1
        return self


def sat(check, student, mark):
    return Device(check, student).practise().finish(misses=25 - mark).game
