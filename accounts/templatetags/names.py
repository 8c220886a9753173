from django import template

from accounts.languages import isolated

register = template.Library()

register.filter("isolated", isolated)
