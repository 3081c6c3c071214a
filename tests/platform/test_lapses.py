"""What lapses with time, on a real server: a link back to a seat, and a deleted campaign."""

from datetime import timedelta
from pathlib import Path

from django.db.models import F
from django.utils import timezone

from accounts.models import User
from campaigns import pictures
from campaigns.models import Campaign, Handover, Seat
from campaigns.services import create_campaign
from characters.models import Character
from characters.services import create_character
from combat.preparation import create_encounter
from tests.platform.visitor import Visitor
from tests.server import eventually
from tests.sheets import plain


def test_a_link_back_to_a_seat_lasts_a_day(start_site):
    server = start_site()
    gm = server.add_user("gm")
    campaign = f"campaigns/{gm.post('campaigns/', {'name': 'The ford', 'system': 'megaverse'})['id']}/"
    invite = gm.post(f"{campaign}invites/", {"role": "player"})["code"]
    Visitor(server).submit(f"/join/{invite}/", {"name": "Inès"})
    seat = Seat.objects.get(role="player")

    def link_made(ago):
        code = gm.post(f"members/{seat.id}/handover/")["code"]
        Handover.objects.update(expires=F("expires") - ago)
        return f"/seat/{code}/"

    phone = Visitor(server)
    assert "This link no longer works" in phone.open(link_made(timedelta(hours=24))).text
    phone.submit(link_made(timedelta(hours=23, minutes=55)), {"name": "Inès"})
    assert Seat.objects.get(id=seat.id).user_id != seat.user_id
    assert "The ford" in phone.open(f"/{campaign}").text


def test_the_sweep_erases_a_campaign_and_its_files_30_days_after_its_deletion(start_site, settings, tmp_path):
    settings.MEDIA_ROOT, gm, files = tmp_path / "uploads", User.objects.create_user("gm"), {}
    for name, age in {"Young": timedelta(days=29, hours=23), "Old": timedelta(days=30)}.items():
        campaign = create_campaign(user=gm, name=name, system="megaverse")
        seat = campaign.seats.get()
        wolf = create_character(seat, name=f"{name} wolf", kind="npc", sheet=plain())
        create_encounter(seat, name="The ford", fighters=[{"character": str(wolf.id), "side": "foes"}])
        files[name] = Path(pictures.keep(campaign, b"pixels").file.path)
        Campaign.objects.filter(id=campaign.id).update(deleted=timezone.now() - age)

    start_site()

    eventually(lambda: Campaign.with_deleted.count() == 1 and not files["Old"].exists())
    assert files["Young"].exists()
    assert Campaign.with_deleted.get().name == "Young"
    assert Character._base_manager.get().name == "Young wolf"
