from django import template

from league.office.setup.starting import may_start_from_demo

register = template.Library()
register.filter(may_start_from_demo)
