"""A large class's pages are made away from the threads that serve moves."""

import pytest
from django.urls import resolve

from gameplay.actions import learning
from gameplay.models import Assignment
from plumbing.heavy import MAY_STEP_ASIDE, SteppedAside
from tests.gameplay.pages import url


@pytest.mark.parametrize("page", ["class_home", "class_facts", "assignment_report"])
def test_a_page_steps_aside_only_for_more_children_than_the_limit(
    rf, monkeypatch, classroom, teacher, ada, omar, page
):
    session = Assignment.objects.create(classroom=classroom, title="Lesson", rounds=3)
    path = url(page, classroom.pk, *([session.pk] if page == "assignment_report" else []))
    request, route = rf.get(path, **{MAY_STEP_ASIDE: True}), resolve(path)
    request.user, request.session = teacher, {}

    monkeypatch.setattr(learning, "MOST_CHILDREN_AT_ONCE", 2)
    assert route.func(request, **route.kwargs).status_code == 200
    monkeypatch.setattr(learning, "MOST_CHILDREN_AT_ONCE", 1)
    with pytest.raises(SteppedAside):
        route.func(request, **route.kwargs)
