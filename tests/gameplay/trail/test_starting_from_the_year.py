"""A class's year changes what a first visit asks, and nothing that is kept."""

from gameplay.actions.class_settings import set_year
from gameplay.actions.learning import keep, start_afresh
from gameplay.engine.learning import FIRST_STOP, topic_of
from gameplay.reports.learning import knowledge_of

from .visiting import answer_fact, start_visit


def test_an_older_class_is_asked_further_along_the_trail(classroom, ada, omar):
    def stop_of_the_second_question(student, year):
        set_year(classroom, year)
        game = start_visit(student, None)
        answer_fact(game)
        return FIRST_STOP[topic_of(answer_fact(game))]

    assert stop_of_the_second_question(ada, "year_1").times_table is None
    assert stop_of_the_second_question(omar, "year_6").number > 3
    assert knowledge_of(omar).counts(0).known == 0


def test_what_was_kept_equals_what_is_rebuilt_after_the_year_changes(classroom, ada):
    set_year(classroom, "year_6")
    game = start_visit(ada, None)
    for _ in range(2):
        answer_fact(game)
    keep(ada.pk)
    set_year(classroom, "year_2")
    kept = knowledge_of(ada).dump()
    start_afresh([ada])
    assert knowledge_of(ada).dump() == kept
