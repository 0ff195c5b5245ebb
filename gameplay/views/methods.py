from django.views.decorators.http import require_http_methods

# For a page that shows a form and takes it back.
form_page = require_http_methods(["GET", "HEAD", "POST"])
