from django import forms
from django.conf import settings
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from play.discord.models import Webhook


class WebhookForm(forms.Form):
    prefix = "discord"

    url = forms.CharField(
        label=_("Webhook address"),
        help_text=_("In Discord, open the channel’s settings, then Integrations, then Webhooks."),
        required=False,
        max_length=300,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false", "inputmode": "url"}),
    )
    language = forms.ChoiceField(label=_("Language of the posts"), choices=settings.LANGUAGES, initial=get_language)
    posts_turns = forms.BooleanField(label=_("Post whose turn it is"), required=False, initial=True)
    posts_log = forms.BooleanField(label=_("Post the log that all the players see"), required=False)

    @classmethod
    def of(cls, webhook: Webhook | None) -> "WebhookForm":
        names = ("language", "posts_turns", "posts_log")
        return cls(initial={name: getattr(webhook, name) for name in names} if webhook else None)
