from io import BytesIO

from babel.messages.pofile import read_po

from scripts import translations

PYTHON = """
label = gettext_lazy("Armour")
hit = msg("{who} hits.", who=msg("Somebody"))
left = plural("{n} action", "{n} actions", len(actions), who=name)
verb = pgettext_lazy("defence", "Roll")
"""
TEMPLATE = """
    <h1 class="it's">{% translate "Kesh's turn" %}</h1>
  {% blocktranslate trimmed count n=wolves %}
     {{ n }} wolf
  {% plural %}{{ n }} wolves{% endblocktranslate %}
 {% include "button.html" with label=_("Parry") %} {% translate "55% chance" %}
"""


def found(code):
    return {(phrase.context, phrase.text) for phrase in translations.phrases_in(code, "example")}


def test_strings_are_found_in_python():
    assert found(PYTHON) == {
        (None, "Armour"),
        (None, "{who} hits."),
        (None, "Somebody"),
        (None, ("{n} action", "{n} actions")),
        ("defence", "Roll"),
    }


def test_strings_are_found_in_templates():
    assert found(translations.template_as_python(TEMPLATE)) == {
        (None, "Kesh's turn"),
        (None, ("%(n)s wolf", "%(n)s wolves")),
        (None, "Parry"),
        (None, "55%% chance"),
    }


def test_an_update_keeps_translations_drops_unused_ones_and_is_stable(monkeypatch):
    monkeypatch.setattr(translations, "phrases", lambda: translations.phrases_in(PYTHON, "example.py"))
    old = translations.HEADER + b'msgid "Armour"\nmsgstr "Armure"\n\nmsgid "Gone"\nmsgstr "Parti"\n'
    new = translations.as_po(translations.updated(read_po(BytesIO(old))))
    assert b'#: example.py\nmsgid "Armour"\nmsgstr "Armure"\n' in new
    assert b"Gone" not in new
    assert translations.as_po(translations.updated(read_po(BytesIO(new)))) == new
