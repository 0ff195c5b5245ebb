"""Pages that show a form and take it back."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_http_methods

View = Callable[..., HttpResponse]

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """Return the data to bind a form to, or None if this is not a POST.

    An empty POST binds the form too, so that its errors show.
    """
    return request.POST if request.method == "POST" else None
