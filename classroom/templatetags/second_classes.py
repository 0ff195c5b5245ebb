from django import template

from classroom import second_classes
from classroom.models import User

register = template.Library()

register.filter(second_classes.requests_for)
register.simple_tag(second_classes.places_without_a_home)
register.filter(User.looks_after)
