from django.urls import reverse
from playwright.sync_api import expect

from classroom.actions.students import add_student
from tests.cast import make_class
from tests.classroom.rosters.lists import SAMPLES
from tests.journeys.browser import assert_accessible, sign_in


def test_a_teacher_fills_and_tidies_a_class(new_page, live_server, teacher, classroom):
    other_class = make_class(teacher, "5C")
    page = new_page()
    sign_in(page, live_server, teacher)
    page.goto(reverse("classroom:students", args=[classroom.pk]))
    assert_accessible(page)

    page.get_by_label("Or upload your class list").set_input_files(SAMPLES / "clever-students.csv")
    page.get_by_role("button", name="Preview the list").click()
    expect(page.get_by_text("3 new · 1 left out")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Add the ticked students").click()
    expect(page.get_by_text("Sam K. (2)", exact=True)).to_be_visible()
    assert_accessible(page)

    page.get_by_role("link", name="Add students").click()
    page.get_by_label("Type or paste names").fill("Lind\tTavi\nKhan\tIlka")
    page.get_by_role("button", name="Preview the list").click()
    page.get_by_role("checkbox", name="Khan Ilka").uncheck()
    page.get_by_label("Order of names").select_option("family_first")
    expect(page.get_by_role("checkbox", name="Ilka Khan")).not_to_be_checked()
    page.get_by_label("Given name on line 1").fill("Tavia")
    page.keyboard.press("Enter")
    expect(page.locator("#card-0")).to_have_text("Tavia")
    page.get_by_role("button", name="Add the ticked students").click()
    expect(page.get_by_text("1 student added.")).to_be_visible()

    page.get_by_role("link", name="Edit Sam K. (2)").click()
    assert_accessible(page)
    page.get_by_label("Given name").fill("Sami")
    page.get_by_role("button", name="Save the name").click()
    page.get_by_role("link", name="Edit José").click()
    page.get_by_role("button", name="Move there").click()
    page.get_by_role("link", name="Edit Tavia").click()
    page.once("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Remove from this class").click()
    expect(page.get_by_role("button", name="Restore Tavia")).to_be_visible()
    assert_accessible(page)

    assert [str(student) for student in classroom.students()] == ["Sam", "Sami"]
    assert [str(student) for student in other_class.students()] == ["José"]


def test_a_teacher_says_who_is_the_same_child_and_merges_a_double(
    new_page, live_server, teacher, classroom
):
    ada, _sam, double = (add_student(classroom, name) for name in ("Ada", "Sam K", "Addie"))
    ben = add_student(make_class(teacher, "3A"), "Ben", "Taylor", roster_id="70012")
    page = new_page()
    sign_in(page, live_server, teacher)
    page.goto(reverse("classroom:add_students", args=[classroom.pk]))
    page.get_by_label("Type or paste names").fill("Ada Lovelace\nBen Taylor\nMei Tan\nSam Kim")
    page.get_by_role("button", name="Preview the list").click()
    assert_accessible(page)
    page.get_by_label("Yes, be in both").check()
    page.get_by_role("button", name="Say yes to the 2 likeliest").click()
    expect(page.get_by_text("1 new · 3 already known")).to_be_visible()
    page.get_by_role("button", name="Save the changes").click()
    expect(page.get_by_text("1 student came from another class.")).to_be_visible()
    assert ben.places.current().count() == 2

    page.goto(reverse("gameplay:student_merge", args=[classroom.pk, ada.pk]))
    page.get_by_label("The other account").select_option(str(double.pk))
    page.get_by_role("button", name="Compare the two").click()
    assert_accessible(page)
    page.get_by_label("These are one child").check()
    page.get_by_role("button", name="Merge the accounts").click()
    expect(page.get_by_text("The two accounts are one now.")).to_be_visible()
    assert [str(student) for student in classroom.students()] == ["Ada", "Ben", "Mei", "Sam"]
