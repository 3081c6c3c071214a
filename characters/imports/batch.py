"""What an import has read, between its preview and its saving."""

from dataclasses import dataclass, field
from typing import Any

from django.core import signing

from campaigns.models import Campaign
from rules import text
from rules.errors import Refusal
from rules.found import Found
from rules.rulebook import Rulebook
from rules.tally import Tally
from rules.text import Message, msg


@dataclass
class Batch:
    """Its sheets hold for one `edition` of the campaign's rules, or for the `library` that would replace that one's."""

    edition: str
    characters: list[Found]
    warnings: list[Message] = field(default_factory=list)
    orders: dict[str, Any] = field(default_factory=dict)
    library: dict[str, Any] | None = None
    text: str = ""
    """What it was read from, if that was text."""

    def rulebook(self, campaign: Campaign) -> Rulebook:
        return campaign.game(self.library, campaign.preset, campaign.house_rules) if self.library else campaign.rulebook

    def require_current(self, campaign: Campaign) -> None:
        if self.edition != str(campaign.edition):
            raise Refusal(msg("The campaign’s rules or library have changed since the preview. Preview it again."))

    def all_warnings(self) -> list[Message]:
        """Where there are several characters, each warning says whose it is."""
        if len(self.characters) == 1:
            return self.warnings + self.characters[0].warnings
        theirs = (msg("{field}: {problem}", field=c.name, problem=w) for c in self.characters for w in c.warnings)
        return [*self.warnings, *theirs]

    def seal(self, campaign: Campaign) -> str:
        """The page carries it, so that what is saved is what was shown, rolled figures included."""
        rows = [[c.name, c.kind, c.sheet, c.tally.dump(), text.dump(c.warnings, for_gm=True)] for c in self.characters]
        state = vars(self) | {"characters": rows, "warnings": text.dump(self.warnings, for_gm=True)}
        return signing.dumps(state, salt=f"{__name__} {campaign.id}", compress=True)

    @classmethod
    def unseal(cls, sealed: str, campaign: Campaign) -> "Batch":
        try:
            state = signing.loads(sealed, salt=f"{__name__} {campaign.id}")
        except signing.BadSignature:
            raise Refusal(msg("This preview is out of date. Preview it again.")) from None
        characters = [
            Found(name, kind, sheet, Tally.load(tally), _messages(warnings))
            for name, kind, sheet, tally, warnings in state["characters"]
        ]
        batch = cls(**state | {"characters": characters, "warnings": _messages(state["warnings"])})
        batch.require_current(campaign)
        return batch


def _messages(dumped: list[Any]) -> list[Any]:
    return [text.load(message) for message in dumped]
