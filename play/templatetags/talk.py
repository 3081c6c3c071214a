from django import template

from play.talk import page

register = template.Library()
register.inclusion_tag("talk/box.html", name="talk_box")(page.box)
register.inclusion_tag("talk/log.html", name="running_log")(page.running_log)
register.inclusion_tag("talk/here.html", name="who_is_here")(page.company)
