"""The `roundkeeper` command, which is Django's own with this project's settings."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    execute_from_command_line()
