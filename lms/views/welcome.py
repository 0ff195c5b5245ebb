"""Where a launch leads. The first time, that is to a question: whose account, or which class?"""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from classroom import devices
from classroom.forms.classes import ClassroomForm
from classroom.models import Classroom, User
from gameplay.actions.class_settings import schools_rules, start_class
from gameplay.forms.class_settings import NewClassForm
from lms.actions import links, people
from lms.models import Course, Launch, Person
from plumbing.form_pages import form_page
from plumbing.refusals import Refusal
from plumbing.telling import reason_for, refusals_shown, refusals_shown_on

from .framing import refused
from .work import open_work

COOKIE = "lti-launch"
# Long enough to find a card or a password, and no longer, as the device may be shared.
TIME_TO_ANSWER = timedelta(minutes=15)


def remember(response: HttpResponse, launch: Launch) -> None:
    """Keep the launch in a cookie. The session would lose it when someone else signs in."""
    path = reverse("lms:welcome")
    devices.set_private_cookie(response, COOKIE, str(launch.pk), TIME_TO_ANSWER, path)


def arrive(request: HttpRequest, launch: Launch) -> HttpResponse:
    """Sign the person in and open their work, or send them to the question that comes first."""
    try:
        person, course = _parts(launch)
        classroom = course.classroom
        is_a_new_child = not launch.as_teacher and not person.user and person.given
        if is_a_new_child and classroom and not people.may_have_a_card(person, classroom):
            people.make_student_for(person, classroom)
        if person.user is None:
            return redirect("lms:welcome")
        if launch.as_teacher and person.user.is_administrator and request.user != person.user:
            return _ask_to_sign_in(request)
        _sign_in(request, launch, person.user, classroom)
    except Refusal as refusal:
        return _no_way_in(request, refusal)
    if classroom is None or launch.deep_linking:
        return redirect("lms:welcome")
    if classroom.places.waiting().filter(student=person.user).exists():
        return redirect("classroom:waiting", classroom.pk)
    return open_work(request, launch, person.user, classroom)


def _ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    """Send an administrator to our own sign-in page.

    Whoever runs a platform can launch as anyone on it, and must not gain the whole school that way.
    """
    logout(request)
    messages.info(request, _("A link in a course can’t sign an administrator in. Sign in here."))
    return redirect(devices.with_next(reverse("account_login"), reverse("lms:welcome")))


def _parts(launch: Launch) -> tuple[Person, Course]:
    person, course = launch.person, launch.course
    if not (person and course and (course.classroom or launch.as_teacher)):
        raise Refusal(gettext_noop("This is not ready yet. Your teacher has to open it first."))
    if not launch.as_teacher and course.classroom and course.classroom.archived_at:
        raise Refusal(gettext_noop("This class has ended."))
    return person, course


def _sign_in(request: HttpRequest, launch: Launch, user: User, classroom: Classroom | None) -> None:
    if not _fits(launch, user):
        raise Refusal(
            gettext_noop(
                "You are a student in one place and a teacher in the other, so this link can’t "
                "sign you in. The class’s teacher can unlink the student’s account."
            )
        )
    if not user.is_active:
        raise Refusal(gettext_noop("This account is switched off."))
    with transaction.atomic():
        if classroom:
            admit = links.admit_teacher if launch.as_teacher else people.admit_student
            admit(classroom, user)
        # Once only: Back must not sign the next child in as this one.
        is_first = Launch.objects.filter(pk=launch.pk, has_signed_in=False).update(
            has_signed_in=True
        )
        if is_first:
            login(request, user)
        elif request.user != user:
            raise Refusal(gettext_noop("Open the link in your course again."))


def _fits(launch: Launch, user: User) -> bool:
    return user.is_teacher if launch.as_teacher else user.is_student


def _no_way_in(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    context = {"reason": reason_for(refusal)}
    return render(request, "classroom/no_way_in.html", context, status=403)


@form_page
def welcome(request: HttpRequest) -> HttpResponse:
    launch_id = request.get_signed_cookie(COOKIE, None, max_age=TIME_TO_ANSWER)
    launch = Launch.objects.filter(pk=launch_id or 0).first()
    if launch is None:
        return refused(request)
    if request.method == "POST" and request.POST.get("launch") != launch_id:
        return redirect("lms:welcome")  # The page was drawn for an earlier launch.
    try:
        person, course = _parts(launch)
    except Refusal as refusal:
        return _no_way_in(request, refusal)
    context = {"launch": launch, "person": person, "course": course}
    if launch.has_signed_in and (person.user is None or request.user != person.user):
        return refused(request)
    if person.user is None:
        return _ask_whose(request, launch, person, context)
    if not launch.has_signed_in:  # They have been linked, or have signed in, meanwhile.
        return arrive(request, launch)
    if course.classroom is None:
        return _ask_which_class(request, person.user, course, context)
    if launch.deep_linking:
        return render(request, "lms/ready_to_choose.html", context)
    return open_work(request, launch, person.user, course.classroom)


def _ask_whose(
    request: Any, launch: Launch, person: Person, context: dict[str, Any]
) -> HttpResponse:
    """Ask a newcomer whether they have an account, and link it or make one.

    The launch signed everyone out, so whoever is signed in now has proved who they are.
    """
    classroom = context["course"].classroom
    proved = request.user if request.user.is_authenticated and _fits(launch, request.user) else None
    answer = request.POST.get("answer")
    if answer == "mine" and proved and request.POST.get("account") == str(proved.pk):
        with refusals_shown(request):
            people.link(person, proved)
            return arrive(request, launch)
    if answer:
        logout(request)
    if answer == "new" and not launch.as_teacher and people.needs_the_teacher(person, classroom):
        return redirect(reverse("lms:welcome") + "?waiting")
    if answer == "new":
        with refusals_shown(request):
            if launch.as_teacher:
                people.make_teacher_for(person)
            else:
                people.make_student_for(person, classroom)
            return arrive(request, launch)
    if answer:
        return redirect("lms:welcome")
    way_in = (
        reverse("account_login")
        if launch.as_teacher
        else reverse("classroom:class_link", args=[classroom.code])
    )
    context |= {
        "proved": proved,
        "is_waiting": "waiting" in request.GET,
        "way_in": devices.with_next(way_in, reverse("lms:welcome")),
    }
    return render(request, "lms/whose_account.html", context)


def _ask_which_class(
    request: HttpRequest, teacher: User, course: Course, context: dict[str, Any]
) -> HttpResponse:
    theirs = Classroom.objects.taught_by(teacher).filter(archived_at=None).order_by("name", "pk")
    if picked := request.POST.get("class"):
        with refusals_shown(request):
            for classroom in theirs:
                if str(classroom.pk) == picked:
                    links.connect(course, classroom)
        return redirect("lms:welcome")
    sent = request.POST if request.method == "POST" else None
    form = ClassroomForm(sent, initial={"name": course.title[:60]})
    game_form = NewClassForm(sent, initial={"rules": schools_rules()})
    if form.is_valid() and game_form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            links.connect(course, start_class(teacher, form.instance, **game_form.cleaned_data))
            messages.success(request, _("The class is made."))
            return redirect("lms:welcome")
    context |= {"classes": theirs, "form": form, "game_form": game_form}
    return render(request, "lms/which_class.html", context)
