from django import forms
from django.utils.translation import gettext_lazy as _

from campaigns.fields import KeyField
from campaigns.log_pages import LONGEST_SEARCH


class TalkForm(forms.Form):
    text = forms.CharField(error_messages={"required": _("Type something to say, or a roll such as /r 2d6+3.")})
    speaker = forms.UUIDField(required=False)
    to = forms.UUIDField(required=False)
    key = KeyField()


class LogForm(forms.Form):
    q = forms.CharField(required=False, max_length=LONGEST_SEARCH)
    before = forms.UUIDField(required=False)
