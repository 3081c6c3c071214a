from importlib import import_module

from django.apps import AppConfig


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def import_models(self) -> None:
        """The journal's models are built on the app's own, which therefore cannot import them."""
        super().import_models()
        import_module("campaigns.journal.models")
