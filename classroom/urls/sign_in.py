from django.urls import path

from classroom.views import cards, joining, sign_in

_class = "classes/<int:class_id>/"
_student = f"{_class}students/<int:student_id>/"

urlpatterns = [
    # The first three are printed on cards, and must stay as they are.
    path("sign-in/", sign_in.student_sign_in, name="student_sign_in"),
    path("card/<slug:link_key>/", sign_in.card_link, name="card_link"),
    path("go/<str:code>/", sign_in.class_link, name="class_link"),
    path("go/<str:code>/<int:student_id>/", sign_in.tapped_name, name="tapped_name"),
    path("go/<str:code>/join/", joining.join, name="join"),
    path("joining/<int:class_id>/", joining.waiting, name="waiting"),
    path("joining/card-noted/", joining.card_noted, name="card_noted"),
    path(f"{_class}joining/", joining.set_joining, name="set_joining"),
    path(f"{_class}joining/answer/", joining.answer_joining, name="answer_joining"),
    path(f"{_class}cards/", cards.print_cards, name="cards"),
    path(f"{_class}cards/replace/", cards.replace_unreadable_cards, name="replace_cards"),
    path(f"{_class}code/", cards.change_code, name="change_code"),
    path(f"{_class}sign-in-requests/", cards.poll_requests, name="sign_in_requests"),
    path(f"{_class}sign-out/", cards.sign_class_out, name="sign_class_out"),
    path(f"{_class}unlock/", cards.unlock, name="unlock_all"),
    path(f"{_student}unlock/", cards.unlock, name="unlock"),
    path(f"{_student}card/", cards.print_cards, name="student_card"),
    path(f"{_student}card/reset/", cards.reset_card, name="reset_card"),
]
