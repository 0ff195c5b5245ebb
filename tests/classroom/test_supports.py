from django.urls import reverse

from classroom.actions.students import move_student
from gameplay.actions import trail
from gameplay.engine.dice import CLASSIC, STARTER
from gameplay.engine.learning import STOP_BY_KEY
from gameplay.models import Game, VisitItem
from gameplay.reports.learning import knowledge_of
from tests.cast import make_class, signed_in
from tests.gameplay.pages import url, words
from tests.gameplay.trail.visiting import visit
from tests.gameplay.versus.tables import USUAL


def give(teacher, *children, **supports):
    page = reverse("classroom:supports", args=[teacher.classes_taught.earliest("pk").pk])
    sent = {"students": [child.pk for child in children], **supports}
    response = signed_in(teacher).post(page, sent, follow=True)
    for child in children:
        child.refresh_from_db()
    return words(response)


def test_setting_one_support_for_several_leaves_their_others(teacher, ada, omar, mei):
    give(teacher, ada, language="es", calm_pages="True")
    page = give(teacher, ada, omar, dice_pictures="dots", language="unchanged", calm_pages="")
    assert "Saved for 2 children" in page
    assert "Ada Language: Español On the dice: Dots Larger, calmer pages Mei Omar On the" in page
    give(teacher, ada, language="", calm_pages="False")
    assert (ada.language, ada.calm_pages, ada.dice_pictures) == ("", False, "dots")


def test_a_form_that_would_change_nothing_says_why(teacher, ada):
    assert "marked below. For whom? Tick at least one child." in give(teacher, calm_pages="True")
    assert "Choose at least one thing" in give(teacher, ada, language="unchanged")


def test_supports_go_with_a_child_to_the_next_class(teacher, classroom, ada):
    give(teacher, ada, calm_pages="True")
    move_student(classroom, ada, make_class(teacher, "5B"))
    assert "data-calm" in signed_in(ada).get("/").text


def test_a_childs_own_dice_are_for_playing_alone_so_classmates_cannot_tell(teacher, ada):
    give(teacher, ada, own_dice="easier")
    signed_in(ada).post(url("play_alone"), {"turns": 5})
    signed_in(ada).post(url("open_table"), USUAL)
    assert [game.dice_set for game in Game.objects.order_by("pk")] == [STARTER, CLASSIC]


def test_a_picture_with_every_fact_moves_a_child_on_but_shows_no_fact_by_heart(teacher, ada, clock):
    twos = STOP_BY_KEY["times_2"]
    give(teacher, ada, picture_with_every_fact="True")
    trail.move_to_stop([ada], twos)
    for _day in range(4):
        visit(ada, twos.key)
        clock.wait(days=1)
    quick_facts = VisitItem.objects.filter(kind="quick_fact")
    assert not quick_facts.filter(helped=False).exists()
    knowledge = knowledge_of(ada)
    assert knowledge.is_finished(twos)
    counts = knowledge.counts(knowledge.day)
    assert counts.by_heart == 0 < counts.with_picture
