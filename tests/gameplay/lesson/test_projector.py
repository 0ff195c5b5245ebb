import pytest

from gameplay.actions.games import start_assignment
from gameplay.lesson.discussion import HandPlayed, mistakes_to_discuss, shared_hands
from tests.gameplay.lesson.assigning import assigned
from tests.gameplay.pages import url, words
from tests.gameplay.playing import answer, roll


@pytest.fixture
def played(classroom, ada, omar, mei):
    assignment = assigned(classroom, same_dice=True, rounds=1)
    games = [start_assignment(assignment, student) for student in (ada, omar, mei)]
    for game in games:
        roll(game, "4 − 6 ÷ 2")
    for game in games[:2]:
        answer(game, "4 - (6 / 2)", 0)
        answer(game, "4 - (6 / 2)", 1)
    roll(games[2], "4 − 4 ÷ 2", dice=(2,))
    answer(games[2], "(4 - 4) / 2", 0)
    return assignment


def test_a_shared_hand_shows_each_way_that_it_was_played(played):
    (shared,) = shared_hands(played)
    assert shared.ways == [
        HandPlayed(False, 1, "4 − (6 ÷ 2)", 2),
        HandPlayed(True, 0, "(4 − 4) ÷ 2", 1),
    ]
    assert (shared.students, shared.best.points) == (3, 1)


def test_a_mistake_comes_with_a_real_example_and_its_working(played):
    (mistake,) = mistakes_to_discuss(played)
    assert (mistake.turns, str(mistake.equation), mistake.typed_value) == (2, "4 − (6 ÷ 2)", "0")
    assert mistake.working == ["6 ÷ 2 = 3", "4 − 3 = 1"]


def test_no_slide_names_a_child(desk, classroom, played):
    played.title = "Catch-up for Omar"
    played.save()
    slides = [url(name, classroom, played) for name in ("projector_mistakes", "projector_hands")]
    pages = [desk.get(slide).text for slide in [url("projector", classroom), *slides]]
    assert classroom.code in pages[0]
    assert "came up 2 times" in pages[1]
    assert "3 of us had these dice" in pages[2]
    assert not [name for name in (">Ada", "Omar", ">Mei") for page in pages if name in page]


def test_the_mistakes_slide_is_empty_only_when_nothing_was_wrong(desk, classroom, ada, omar):
    assignment = assigned(classroom, rounds=1)
    slide = url("projector_mistakes", classroom, assignment)
    assert "Nobody has answered" in words(desk.get(slide))
    right, wild = (start_assignment(assignment, student) for student in (ada, omar))
    for game in (right, wild):
        roll(game, "4 − 6 ÷ 2")
    answer(right, "4 - (6 / 2)", 1)
    assert "worked out rightly" in words(desk.get(slide))
    answer(wild, "4 - (6 / 2)", 77)
    assert "= 77 ?" in words(desk.get(slide))
    assert "worked out rightly" not in words(desk.get(slide))


def test_the_class_code_slide_keeps_to_the_session(desk, classroom, played):
    other = assigned(classroom, rounds=2)
    back = url("projector_mistakes", classroom, other)
    class_code = f"{url('projector', classroom)}?session={other.pk}"
    assert f'"{class_code}"' in desk.get(back).text
    assert f'"{back}"' in desk.get(class_code).text
    assert desk.get(url("projector", classroom), {"session": "x"}).context["assignment"] == played


@pytest.mark.parametrize(("rules", "notes"), [("box", 1), ("school", 0)])
def test_a_best_play_that_divides_by_zero_says_only_in_this_game(
    desk, classroom, ada, omar, rules, notes
):
    assignment = assigned(classroom, same_dice=True, rounds=1, rules=rules)
    for student in (ada, omar):
        game = start_assignment(assignment, student)
        roll(game, "0 ÷ 3 0 ÷")
        answer(game, "0 / 3", 0, total=2)
    slide = words(desk.get(url("projector_hands", classroom, assignment)))
    assert slide.count("only in this game") == notes
