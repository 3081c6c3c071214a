"""The tables exist already: `characters` and `roundkeeper` have handed them over."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("roundkeeper", "0004_hand_over_to_play"),
        ("campaigns", "0003_former_names"),
        ("characters", "0003_hand_over_to_play"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Webhook",
                    fields=[
                        (
                            "campaign",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                primary_key=True,
                                serialize=False,
                                to="campaigns.campaign",
                            ),
                        ),
                        ("discord_id", models.CharField(max_length=20)),
                        (
                            "token",
                            models.CharField(
                                help_text="A secret: whoever has it can post to the channel.", max_length=200
                            ),
                        ),
                        (
                            "thread_id",
                            models.CharField(
                                blank=True, help_text="Of the channel's thread, if posts go to one.", max_length=20
                            ),
                        ),
                        (
                            "language",
                            models.CharField(
                                choices=[("en", "English"), ("fr", "Français")], max_length=10, verbose_name="language"
                            ),
                        ),
                        ("posts_turns", models.BooleanField(default=True)),
                        ("posts_log", models.BooleanField(default=False)),
                        ("cursor", models.BigIntegerField(default=0, help_text="The number of a log entry.")),
                        (
                            "turns",
                            models.JSONField(
                                default=list, help_text="A mark for each turn or question that has been announced."
                            ),
                        ),
                        (
                            "outbox",
                            models.JSONField(default=list, help_text="Messages that are ready to go, the first first."),
                        ),
                        (
                            "due",
                            models.DateTimeField(
                                default=django.utils.timezone.now, help_text="Nothing is posted before then."
                            ),
                        ),
                        ("failures", models.PositiveIntegerField(default=0, help_text="In a row.")),
                        (
                            "trouble",
                            models.CharField(
                                blank=True,
                                choices=[
                                    ("down", "Discord cannot be reached. The posts wait, and will be tried again."),
                                    (
                                        "refused",
                                        "Discord refused the last post, which was skipped. Check the rules of the channel.",
                                    ),
                                    (
                                        "gone",
                                        "Discord no longer knows this webhook, so posting has stopped. Enter a new address.",
                                    ),
                                ],
                                max_length=10,
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Call",
                    fields=[
                        ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                        ("key", models.UUIDField(help_text="The key of the request that made it.")),
                        ("name", models.CharField(help_text="Of the skill or the save.", max_length=80)),
                        ("save_key", models.CharField(blank=True, help_text="Blank for a skill.", max_length=80)),
                        ("modifier", models.SmallIntegerField(default=0)),
                        (
                            "target",
                            models.PositiveSmallIntegerField(
                                blank=True, help_text="In place of a save's usual one.", null=True
                            ),
                        ),
                        ("is_secret", models.BooleanField(default=False)),
                        ("created", models.DateTimeField(default=django.utils.timezone.now)),
                        ("finished", models.DateTimeField(blank=True, null=True)),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="calls",
                                to="campaigns.campaign",
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Stash",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("lots", models.JSONField(blank=True, default=list, help_text="Each is a `rules.loot.Lot`.")),
                        (
                            "campaign",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="campaigns.campaign"
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Answer",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "result",
                            models.CharField(
                                choices=[
                                    ("waiting", "Waiting"),
                                    ("success", "Success"),
                                    ("failure", "Failure"),
                                    ("unskilled", "Unskilled"),
                                    ("unanswered", "Unanswered"),
                                ],
                                default="waiting",
                                max_length=10,
                            ),
                        ),
                        ("sides", models.PositiveSmallIntegerField(default=0)),
                        ("face", models.PositiveSmallIntegerField(default=0)),
                        ("total", models.IntegerField(default=0)),
                        ("target", models.IntegerField(default=0)),
                        ("is_typed", models.BooleanField(default=False)),
                        (
                            "character",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="answers",
                                to="characters.character",
                            ),
                        ),
                        (
                            "call",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="answers",
                                to="play.call",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ("id",),
                        "constraints": [
                            models.UniqueConstraint(fields=("call", "character"), name="one_answer_a_character")
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Night",
                    fields=[
                        ("id", models.UUIDField(default=uuid.uuid4, editable=False, primary_key=True, serialize=False)),
                        ("number", models.PositiveIntegerField()),
                        ("name", models.CharField(blank=True, max_length=80, verbose_name="name")),
                        ("opened", models.DateTimeField(default=django.utils.timezone.now)),
                        ("closed", models.DateTimeField(blank=True, null=True)),
                        (
                            "recap",
                            models.JSONField(
                                blank=True, default=list, help_text="Lists of messages: a heading, then its lines."
                            ),
                        ),
                        (
                            "award",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="+",
                                to="characters.award",
                            ),
                        ),
                        (
                            "campaign",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="nights",
                                to="campaigns.campaign",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ("-number",),
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("closed", None)), fields=("campaign",), name="one_open_night"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
