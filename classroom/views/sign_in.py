"""A child's way in: by class code and pictures, by username and words, or by QR code."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from classroom import devices, languages, lookups
from classroom.access import classes_of, is_teachers_page
from classroom.actions.sign_in import sign_in_student
from classroom.ended_sign_ins import reason_left_for
from classroom.forms.proof import ProofForm
from classroom.forms.sign_in import ClassCodeForm, WordsForm
from classroom.models import Classroom, User
from plumbing.form_pages import View, posted
from plumbing.refusals import Refusal
from plumbing.telling import reason_for


def class_code_required(view: Callable[..., HttpResponse]) -> View:
    """Turn a route's `code` into its class, which this device then remembers."""

    @wraps(view)
    def with_class(request: HttpRequest, code: str, **kwargs: Any) -> HttpResponse:
        try:
            classroom = lookups.class_by_code(request, code)
        except Refusal as refusal:
            status = 429 if isinstance(refusal, lookups.TooManyGuesses) else 404
            context = {"reason": reason_for(refusal)}
            return render(request, "classroom/no_way_in.html", context, status=status)
        if settings.LANGUAGE_COOKIE_NAME not in request.COOKIES and request.user.is_anonymous:
            languages.use(request, classroom.language)
        response = view(request, classroom, **kwargs)
        devices.remember_class(response, classroom)
        return response

    return with_class


def student_sign_in(request: HttpRequest) -> HttpResponse:
    if reason := reason_left_for(request):
        messages.warning(request, reason)
    sent_code = "code" in request.POST
    code_form = ClassCodeForm(request, posted(request) if sent_code else None)
    words_form = WordsForm(request, None if sent_code else posted(request))
    next_path = devices.next_path(request)
    if request.method == "GET" and request.user.is_anonymous and is_teachers_page(next_path):
        return redirect(devices.with_next(reverse("account_login"), next_path))
    if code_form.is_valid():
        link = reverse("classroom:class_link", args=[code_form.cleaned_data["code"]])
        return redirect(devices.with_next(link, next_path))
    if words_form.is_valid():
        return _let_in(request, words_form.student)
    context = {
        "code_form": code_form,
        "words_form": words_form,
        "remembered": devices.remembered_class(request),
        "next_query": devices.with_next("", next_path),
    }
    return render(request, "classroom/sign_in.html", context)


@class_code_required
def class_link(request: HttpRequest, classroom: Classroom) -> HttpResponse:
    words_form = WordsForm(request, posted(request))
    if words_form.is_valid():
        return _let_in(request, words_form.student)
    context = {
        "classroom": classroom,
        "words_form": words_form,
        "moved_on": lookups.names_from(classroom),
        "next_query": devices.with_next("", devices.next_path(request)),
    }
    return render(request, "classroom/class_link.html", context)


@class_code_required
def tapped_name(request: HttpRequest, classroom: Classroom, student_id: int) -> HttpResponse:
    student = lookups.names_to_tap(classroom).filter(pk=student_id).first()
    student = student or get_object_or_404(lookups.cards_from(classroom), pk=student_id)
    proof = ProofForm(student, posted(request))
    if proof.is_valid():
        return _let_in(request, student)
    context = {
        "classroom": classroom,
        "proof": proof,
        "next_query": devices.with_next("", devices.next_path(request)),
    }
    return render(request, "classroom/tapped_name.html", context)


@require_GET
def card_link(request: HttpRequest, link_key: str) -> HttpResponse:
    # Always redirect, so that Back finds no page with the card's secret in its address.
    student = lookups.student_by_link(link_key)
    if student is None:
        return render(request, "classroom/no_way_in.html", status=404)
    try:
        lookups.refuse_if_in_no_class(student)
    except Refusal as refusal:
        context = {"reason": reason_for(refusal)}
        return render(request, "classroom/no_way_in.html", context, status=404)
    return _let_in(request, student)


def _let_in(request: HttpRequest, student: User) -> HttpResponse:
    sign_in_student(request, student)
    destination = devices.next_path(request)
    if not destination and (destination := devices.remembered_destination(request)):
        request.session[devices.CAME_FOR] = destination
    response = redirect(destination or settings.LOGIN_REDIRECT_URL)
    if devices.DESTINATION_COOKIE in request.COOKIES:
        response.delete_cookie(devices.DESTINATION_COOKIE)
    if classroom := classes_of(student).last():
        devices.remember_class(response, classroom)
    return response
