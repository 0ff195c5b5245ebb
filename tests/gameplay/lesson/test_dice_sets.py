import pytest

from gameplay.engine.dice import CLASSIC
from gameplay.models import Assignment, TeacherDice
from gameplay.views.lesson import dice_sets
from tests.cast import signed_in
from tests.gameplay.lesson.assigning import filled_in
from tests.gameplay.pages import url

TENS = ["10 20 30 40 50 100", "10 10 20 20 30 30", "+ + + - - -", "0 5 10 x x /", "1 2 5 - - /"]


@pytest.fixture
def send(desk, classroom):
    def send(dice, **fields):
        typed = {f"die{number}": faces for number, faces in enumerate(dice, 1)}
        return desk.post(url("dice_sets", classroom), typed | fields)

    return send


def test_the_preview_gives_the_classic_dices_known_figures(desk, classroom):
    preview = desk.get(url("dice_sets", classroom)).context["preview"]
    assert (preview.with_an_equation.count, preview.scoring_zero.count) == (7776 - 1239, 931)
    assert preview.expected == pytest.approx(1.650227)


def test_a_preview_keeps_nothing(send):
    assert "of first rolls make an equation" in send(TENS).text
    assert not TeacherDice.objects.exists()


def test_a_kept_set_can_be_assigned_and_outlives_its_deletion(send, desk, classroom, colleague):
    send(TENS, name="Tens", save="")
    send(TENS, name="Tens", save="")
    own = TeacherDice.objects.get()
    desk.post(url("assign", classroom), filled_in(dice=own.dice))
    delete = url("dice_set_delete", classroom, own)
    assert signed_in(colleague).post(delete).status_code == 404
    desk.post(delete)
    assignment = Assignment.objects.get()
    edited = desk.post(url("assignment_edit", classroom, assignment), filled_in(dice=own.dice))
    assert (edited.status_code, assignment.dice, TeacherDice.objects.count()) == (302, own.dice, 0)


def test_a_set_is_changed_in_its_place(send, desk, classroom):
    page = desk.get(send(TENS, name="Tens", save="").url)
    own = TeacherDice.objects.get()
    assert page.context["form"]["name"].value() == "Tens"
    assert f'value="{own.pk}"' in page.text
    send(["1 2 3 4 5 6", *TENS[1:]], name="Mixed", change=own.pk)
    changed = TeacherDice.objects.get(pk=own.pk)
    assert (changed.name, changed.dice[:5], TeacherDice.objects.count()) == ("Mixed", "1 2 3", 1)


def test_keeping_the_same_faces_again_leaves_the_old_set_alone(send):
    send(TENS, name="Tens", save="")
    assert "already, as “Tens”" in send(TENS, name="Other", save="").text
    assert TeacherDice.objects.get().name == "Tens"


def test_only_ones_own_set_can_be_changed(send, colleague):
    theirs = TeacherDice.objects.create(teacher=colleague, name="Theirs", dice=str(CLASSIC))
    assert "has been deleted" in send(TENS, name="Mine", change=theirs.pk).text
    assert TeacherDice.objects.get().name == "Theirs"


@pytest.mark.parametrize(
    ("dice", "name", "says"),
    [
        (["1 2 3 4 5 6"] * 5, "Set", "No roll of these dice makes an equation"),
        (["1 2 3 4 5", *TENS[1:]], "Set", "this one has 5"),
        (["1 2 3 4 5 145", *TENS[1:]], "Set", "go up to 144"),
        (["1 2 3 4 5 ?", *TENS[1:]], "Set", "not “?”"),
        (str(CLASSIC).split("|"), "Set", "ready-made"),
        (TENS, "", "Give the set a name"),
    ],
)
def test_a_bad_set_is_refused_with_the_cause(send, dice, name, says):
    assert says in send(dice, name=name, save="").text
    assert not TeacherDice.objects.exists()


def test_dice_that_need_the_box_rules_are_refused_under_school_rules(send, desk, classroom):
    send(["0 0 0 0 0 0"] * 2 + ["/ / / / / /"] * 3, name="Zeros", save="")
    form = filled_in(dice=TeacherDice.objects.get().dice, rules="school")
    assert "under School rules" in desk.post(url("assign", classroom), form).text


def test_too_many_previews_are_turned_away_with_the_faces_kept(send, monkeypatch):
    monkeypatch.setattr(dice_sets, "PREVIEWS_A_MINUTE", 1)
    send(TENS)
    refused = send(TENS)
    assert (refused.status_code, TENS[0] in refused.text) == (429, True)
