"""Strings of Django and allauth, listed here so that our own Spanish replaces theirs."""

from django.utils.translation import gettext_noop as _

# For Mexico, Django gives these capitals and drops their accents.
MONTHS = (
    _("January"),
    _("February"),
    _("March"),
    _("April"),
    _("May"),
    _("June"),
    _("July"),
    _("August"),
    _("September"),
    _("October"),
    _("November"),
    _("December"),
)
DAYS = (
    _("Monday"),
    _("Tuesday"),
    _("Wednesday"),
    _("Thursday"),
    _("Friday"),
    _("Saturday"),
    _("Sunday"),
)
SHORT_DAYS = (_("Mon"), _("Tue"), _("Wed"), _("Thu"), _("Fri"), _("Sat"), _("Sun"))

# Theirs say usted, where every other page says tú.
ABOUT_ACCOUNTS = (
    _("Are you sure you want to sign out?"),
    _("Forgot your password?"),
    _("The email address and/or password you specified are not correct."),
    _("The following email addresses are associated with your account:"),
    _("Your password can’t be a commonly used password."),
)
