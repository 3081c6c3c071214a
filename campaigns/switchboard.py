"""The house rules as the settings page shows them: by topic, each beside what the preset says."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from campaigns.models import Campaign
from campaigns.schema_forms import SchemaForm
from campaigns.schema_forms.nodes import Node
from campaigns.words import say
from rules.schema import Topic


@dataclass
class Switch:
    node: Node
    preset: str
    is_set: bool
    differs: bool


def topics(campaign: Campaign, form: SchemaForm) -> dict[str, list[Switch]]:
    game, played = campaign.game, campaign.rulebook.switches.dump()
    preset = game.switches_model.load(game.presets[campaign.preset].switches).dump()
    found: dict[str, list[Switch]] = {}
    title = ""
    for name, node in form.root.nodes.items():
        if topic := node.shape.hint(Topic):
            title = say(topic.title)
        value = preset[name]
        words = (_("Yes") if value else _("No")) if isinstance(value, bool) else node.shape.choices.get(value, value)
        found.setdefault(title, []).append(Switch(node, words, name in campaign.house_rules, played[name] != value))
    return found
