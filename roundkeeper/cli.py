"""The `roundkeeper` command, which is Django's own with this project's settings."""

import os


def main() -> None:
    # A forecast's child processes import this module again, and have no use for Django.
    from django.core.management import execute_from_command_line  # noqa: PLC0415

    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    execute_from_command_line()
