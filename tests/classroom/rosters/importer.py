import re
from html import unescape

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.cast import signed_in

NAME_FIELD = r'name="((?:given|family)_\d+)"\s+value="(.*?)"'
REPLY_FIELD = r'name="(same_\d+)"\s+value="(.*?)"[^>]*\schecked'


class Teacher:
    """Sends the forms that a browser would."""

    def __init__(self, teacher, classroom=None):
        """With no class, it is an administrator who imports the whole school."""
        self.client = signed_in(teacher)
        self.url = reverse("gameplay:school_import")
        if classroom:
            self.url = reverse("classroom:add_students", args=[classroom.pk])

    def send(self, **data):
        self.response = self.client.post(self.url, data, follow=True)
        self.page = self.response.text
        return self.page

    def upload(self, data):
        return self.send(file=SimpleUploadedFile("list.csv", data))

    def preview_form(self):
        return {
            "preview": re.search(r'name="preview" value="(.*?)"', self.page)[1],
            "add": self.ticked("add"),
            **dict(re.findall(REPLY_FIELD, self.page)),
            "leaver": self.ticked("leaver"),
            **{name: unescape(text) for name, text in re.findall(NAME_FIELD, self.page)},
            **{field.name: field.value() for field in self.response.context["reading"]},
        }

    def ticked(self, name):
        return re.findall(rf'name="{name}"\s+value="(\d+)"[^>]*\schecked', self.page)

    def card_names(self):
        return re.findall(r'id="card-\d+"[^>]*>(.*?)<', self.page)

    def change(self, **changes):
        return self.send(**self.preview_form() | changes)

    def save(self, **changes):
        return self.send(**self.preview_form() | changes, save="")
