from importlib import import_module

from django.apps import AppConfig


class RoundkeeperConfig(AppConfig):
    name = "roundkeeper"

    def ready(self) -> None:
        import_module("roundkeeper.deletion.departures")
