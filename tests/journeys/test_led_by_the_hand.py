"""A child who knows arithmetic, can't read, and does only what is pointed at and spoken."""

import re
from itertools import permutations

from playwright.sync_api import expect

from classroom.models import User
from gameplay.engine import BOX, SCHOOL, Equation, Hand, best_play
from gameplay.engine.rules import LEFT_TO_RIGHT
from gameplay.engine.scoring import objection
from gameplay.models import Attempt, ClassGameAnswer, Game, Hint, Turn, VisitItem
from tests.gameplay.class_game.lesson import started
from tests.gameplay.playing import finish_turn, loaded_dice, roll, solo_game
from tests.gameplay.trail.visiting import start_visit, to_own_turn
from tests.gameplay.versus.tables import versus_assignment
from tests.journeys.browser import PHONE, sign_in
from tests.journeys.table import key_in
from tests.journeys.voices import ENGLISH, install_voices, spoken

SIGNS = {"plus": "+", "minus": "−", "times": "×", "divided by": "÷"}
A_SUM = re.compile(rf"\d+(?: (?:{'|'.join(SIGNS)}) \d+)+")
BRACKETS = {"open bracket": "(", "close bracket": ")"}
FIVE_DICE = re.compile(rf"(?:(?:\d+|{'|'.join(SIGNS | BRACKETS)}) ){{7}}")
A_MOMENT_MS = 1300
MOST_STEPS = 240
# What is under the hand's fingertip, by where it is on the screen.
POINTED_AT = """() => {
    const hand = document.querySelector(".pointing-hand:not([hidden])");
    if (!hand) return null;
    const [x, y] = [parseFloat(hand.style.left), parseFloat(hand.style.top)];
    const thing = document.elementFromPoint(x, y).closest("button, a, input");
    const kind = [".keypad *", ".tray .die", ".answer"].find((each) => thing.matches(each));
    return { x, y, kind, id: thing.id, face: thing.textContent };
}"""


def work_out(said):
    """The answer to a spoken sum, which is an equation or else all adding."""
    for words, sign in (SIGNS | BRACKETS).items():
        said = said.replace(words, sign)
    if said.count("+") > 1 and "(" not in said:
        return sum(map(int, said.split("+")))
    return Equation.parse(said, SCHOOL).value


def number_to_call(said):
    """The number that makes a spoken equation 0. Its brackets are always on the left."""
    equation = " ".join(re.findall(rf"\d+|which number|{'|'.join(SIGNS)}", said)[:5])
    for words, sign in SIGNS.items():
        equation = equation.replace(words, sign)
    tries = (Equation.parse(equation.replace("which number", str(n)), BOX) for n in range(150))
    return next(number for number, tried in enumerate(tries) if tried.value == 0)


def an_equation_in(faces):
    for left, sign, right in permutations(faces, 3):
        is_a_step = left.isdigit() and right.isdigit() and not sign.isdigit()
        if is_a_step and not objection(Equation.parse(f"{left} {sign} {right}", SCHOOL), SCHOOL):
            return [left, sign, right]
    raise AssertionError(f"The hand points at dice that have no equation: {faces}")


class Child:
    def __init__(self, page):
        self.page, self.heard, self.dice_to_lay, self.tapped = page, "", [], []
        self.means_to_miss = False

    def wait(self, ms=A_MOMENT_MS):
        """Let time pass, listen, and return what the hand then points at."""
        expect(self.page.locator("#move.htmx-request")).to_have_count(0)
        self.page.clock.run_for(ms)
        self.heard += f" | {spoken(self.page)[1]}"
        pointed = self.page.evaluate(POINTED_AT)
        assert not pointed or pointed["kind"] != ".keypad *", "The hand seems to give an answer."
        return pointed

    def obey_until(self, is_done):
        for _ in range(MOST_STEPS):
            pointed = self.wait()
            if is_done():
                return
            assert pointed, f"The hand points at nothing after: {self.heard[-300:]}"
            if pointed["kind"] == ".answer":
                self.answer()
            elif pointed["kind"] == ".tray .die":
                self.lay_if_it_suits(pointed)
            else:
                self.tap(pointed)
        raise AssertionError(f"The child goes round in circles: {self.tapped[-10:]}")

    def tap(self, pointed):
        self.tapped.append(pointed["id"])
        self.page.mouse.click(pointed["x"], pointed["y"])

    def follow_to_the_next_page(self):
        pointed = self.wait()
        with self.page.expect_navigation():
            self.tap(pointed)

    def faces(self):
        return self.page.locator("#felt .die").all_text_contents()

    def choose_dice(self):
        if not self.page.locator(".equation .die.sign").count():
            return an_equation_in(self.faces())
        best = best_play(Hand.parse(" ".join(self.faces())), LEFT_TO_RIGHT)
        return [str(number) for number in best.equation.faces[::2]]

    def lay_if_it_suits(self, pointed):
        self.dice_to_lay = self.dice_to_lay or self.choose_dice()
        if pointed["face"] == self.dice_to_lay[0]:
            self.dice_to_lay.pop(0)
            self.tap(pointed)

    def answer(self):
        """Type the answer to the last sum that was spoken, slowly, without tapping any box."""
        if self.heard.rstrip(" |").endswith("one at a time. A sign counts 2."):
            answer = sum(int(face) if face.isdigit() else 2 for face in self.faces())
        elif self.page.locator(".call").count():
            answer = number_to_call(self.heard.rsplit("Call it!")[-1])
        elif self.page.locator(".asked.five").count():
            answer = work_out(FIVE_DICE.findall(self.heard)[-1])
        else:
            answer = work_out(A_SUM.findall(self.heard)[-1])
        answer, self.means_to_miss = answer + self.means_to_miss, False
        *first_digits, last_digit = str(answer)
        for digit in first_digits:
            key_in(self.page, digit)
            self.wait()
        key_in(self.page, last_digit)


def child_at(path, student, new_page, live_server, **screen):
    User.objects.filter(pk=student.pk).update(reads_aloud=True)
    page = new_page(reduced_motion="reduce", **screen)
    page.clock.install()
    install_voices(page, ENGLISH)
    sign_in(page, live_server, student)
    page.goto(path)
    return Child(page)


def test_a_first_solo_game_with_a_miss_and_a_hand_with_no_equation(new_page, live_server, ada):
    game = solo_game(ada, rounds=3)
    child = child_at(game.get_absolute_url(), ada, new_page, live_server)
    turns = Turn.objects.filter(status="scored").order_by("number")

    with loaded_dice("4 6 3 − ÷"):
        child.obey_until(lambda: turns.count() == 1)
    child.means_to_miss = True
    with loaded_dice("5 6 4 × 2"):
        child.obey_until(lambda: turns.count() == 2)
    with loaded_dice("5 ÷ 3 ÷ ÷"):
        child.obey_until(lambda: turns.count() == 3)

    assert Game.objects.get().status == "finished"
    assert list(Attempt.objects.order_by("pk").values_list("outcome", "typed_value")) == [
        ("right", "1"),
        ("wrong_value", "31"),
        ("right", "30"),
        ("no_equation", ""),
        ("right", ""),
    ]
    assert [turn.points for turn in turns] == [9, 36, 14]
    assert child.tapped.count("roll-picked") == 2


def test_a_first_visit_from_home_and_back_with_a_miss(new_page, live_server, ada):
    child = child_at("/", ada, new_page, live_server, viewport=PHONE)
    child.follow_to_the_next_page()
    assert "Press Play to go on the Trail." in child.heard

    child.means_to_miss = True
    child.obey_until(lambda: Game.objects.get().status == "finished")
    child.follow_to_the_next_page()

    expect(child.page).to_have_url("/")
    answers = list(VisitItem.objects.order_by("number").values_list("right", flat=True))
    assert answers[0] is False
    assert len(answers) > 5
    assert answers.count(False) == 1
    assert Turn.objects.filter(status="scored").count() == 3
    assert not Attempt.objects.exclude(outcome="right").exists()


def test_a_first_answer_in_a_class_game(new_page, live_server, classroom, ada):
    child = child_at(started(classroom).get_absolute_url(), ada, new_page, live_server)
    child.obey_until(ClassGameAnswer.objects.exists)
    sent = ClassGameAnswer.objects.get()
    assert (sent.equation, sent.typed_value, sent.typed_total) == ("6 × 45", "270", "280")


def test_a_first_match_leads_to_rolling_again_and_calling_the_die(new_page, live_server, ada):
    game = to_own_turn(start_visit(ada, "subtract_within_10"), "3 1 1 − −")
    child = child_at(game.get_absolute_url(), ada, new_page, live_server, viewport=PHONE)
    with loaded_dice("3 1 2 − −"):
        child.obey_until(lambda: Turn.objects.get().status == "scored")
    assert Turn.objects.get().points == 0
    assert ada.first_answers.get(asked="call").right
    assert "bracket" not in child.heard.lower()


def test_home_says_the_teachers_work_and_points_at_it(new_page, live_server, classroom, ada):
    work = versus_assignment(classroom)
    child = child_at("/", ada, new_page, live_server, viewport=PHONE)
    assert child.wait()["id"] == f"task-{work.pk}"
    assert re.search(r"From your teacher: .+\. Press Start\.", child.heard)
    assert "Trail." not in child.heard


def test_a_child_who_is_stuck_is_shown_hint_and_then_the_dice_that_it_picks(
    new_page, live_server, ada
):
    game = solo_game(ada)
    roll(game, "4 6 3 − ÷")
    child = child_at(game.get_absolute_url(), ada, new_page, live_server)
    for _ in range(2):
        assert child.wait()["kind"] == ".tray .die"
        child.tap(child.wait(22_000))
    assert {child.wait()["face"] for _ in range(6)} == {"6", "3"}
    assert Hint.objects.count() == 2
    assert "Press Hint for help." in child.heard


def test_an_equation_that_is_not_allowed_is_refused_once_and_taken_back(new_page, live_server, ada):
    game = solo_game(ada)
    roll(game, "4 6 3 − ÷")
    child = child_at(game.get_absolute_url(), ada, new_page, live_server)
    child.page.keyboard.type("4-6=−2\n")
    pointed = child.wait()
    assert "not allowed" in child.heard
    assert "Tap a die to take it back." in child.heard
    expect(child.page.locator(".equation .die").first).to_be_focused()
    child.tap(pointed)
    assert child.wait()["kind"] == ".tray .die"


def test_in_a_later_game_the_hand_waits_until_the_child_is_stuck(new_page, live_server, ada):
    finish_turn(solo_game(ada))
    child = child_at(solo_game(ada).get_absolute_url(), ada, new_page, live_server)
    assert child.wait() is None
    assert child.wait(22_000)["id"] == "roll"
