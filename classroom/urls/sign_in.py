from django.urls import path

from classroom.urls.prefixes import CLASS, STUDENT
from classroom.views import cards, joining, language, sign_in

urlpatterns = [
    # The first three are printed on cards, and must stay as they are.
    path("sign-in/", sign_in.student_sign_in, name="student_sign_in"),
    path("card/<slug:link_key>/", sign_in.card_link, name="card_link"),
    path("go/<str:code>/", sign_in.class_link, name="class_link"),
    path("go/<str:code>/<id:student_id>/", sign_in.tapped_name, name="tapped_name"),
    path("go/<str:code>/join/", joining.join, name="join"),
    path("language/", language.switch_language, name="switch_language"),
    path("joining/<id:class_id>/", joining.waiting, name="waiting"),
    path("joining/card-noted/", joining.card_noted, name="card_noted"),
    path(CLASS + "joining/", joining.set_joining, name="set_joining"),
    path(CLASS + "joining/answer/", joining.answer_joining, name="answer_joining"),
    path(CLASS + "cards/", cards.print_cards, name="cards"),
    path(CLASS + "cards/replace/", cards.replace_unreadable_cards, name="replace_cards"),
    path(CLASS + "code/", cards.change_code, name="change_code"),
    path(CLASS + "sign-in-requests/", cards.poll_requests, name="sign_in_requests"),
    path(CLASS + "sign-out/", cards.sign_class_out, name="sign_class_out"),
    path(CLASS + "unlock/", cards.unlock, name="unlock_all"),
    path(STUDENT + "unlock/", cards.unlock, name="unlock"),
    path(STUDENT + "card/", cards.print_cards, name="student_card"),
    path(STUDENT + "card/reset/", cards.reset_card, name="reset_card"),
]
