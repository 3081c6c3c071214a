"""Files to take away."""

import json
from typing import cast

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from campaigns.words import say
from characters.imports import character_file, omissions
from characters.models import Character
from rules.sheet import Kind
from rules.text import msg


def attachment(content: str, media_type: str, name: str, extension: str) -> HttpResponse:
    filename = f"{slugify(name) or 'roundkeeper'}.{extension}"
    headers = {"Content-Disposition": content_disposition_header(as_attachment=True, filename=filename)}
    return HttpResponse(content, content_type=f"{media_type}; charset=utf-8", headers=headers)


def as_json(character: Character) -> HttpResponse:
    content = json.dumps(character_file.write(character), ensure_ascii=False, indent=1)
    return attachment(content, "application/json", character.name, "json")


def as_text(character: Character) -> HttpResponse:
    book = character.campaign.rulebook
    content = book.write_text(character.name, character.sheet, cast("Kind", character.kind), character.spent)
    if lost := omissions.from_stat_block(character, content):
        remark = say(msg("Left out of this text: {parts}.", parts=lost))
        content += f"\n{remark}\n"
    return attachment(content, "text/plain", character.name, "txt")
