from typing import Any

from rest_framework import serializers

from campaigns.journal import markup
from campaigns.journal.models import LONGEST_TEXT, LONGEST_TITLE, Audience, Illustration, Page, Showing


class IllustrationSerializer(serializers.ModelSerializer[Illustration]):
    class Meta:
        model = Illustration
        fields = ("id", "caption")


class PageSummarySerializer(serializers.ModelSerializer[Page]):
    class Meta:
        model = Page
        fields: tuple[str, ...] = ("id", "title", "audience", "author_name", "updated")


class PageSerializer(PageSummarySerializer):
    """A page as the caller may see it."""

    version = serializers.SerializerMethodField()
    html = serializers.SerializerMethodField()
    secret = serializers.CharField(required=False, help_text="Only a GM gets this field.")
    pictures = IllustrationSerializer(source="gallery", many=True)

    class Meta(PageSummarySerializer.Meta):
        fields = (*PageSummarySerializer.Meta.fields, "version", "text", "html", "secret", "readers", "pictures")

    def get_version(self, page: Page) -> int:
        return page.version_for(self.context["seat"])

    def get_html(self, page: Page) -> str:
        return markup.render(page.text, self.context["seat"])

    def to_representation(self, instance: Page) -> dict[str, Any]:
        data = super().to_representation(instance)
        if not self.context["seat"].is_gm:
            del data["secret"]
        return data


class NewPageSerializer(serializers.Serializer[None]):
    title = serializers.CharField(max_length=LONGEST_TITLE)
    text = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True, required=False, help_text="Markdown.")
    secret = serializers.CharField(max_length=LONGEST_TEXT, allow_blank=True, required=False, help_text="A GM's.")
    audience = serializers.ChoiceField(Audience.choices, required=False, help_text="A new page is for `all`.")
    readers = serializers.ListField(
        child=serializers.UUIDField(), max_length=200, required=False, help_text="Members' ids, for `some`."
    )


class PageChangeSerializer(NewPageSerializer):
    title = serializers.CharField(max_length=LONGEST_TITLE, required=False)
    version = serializers.IntegerField(help_text="The version that you read. It must always be sent.")


class NewIllustrationSerializer(serializers.Serializer[None]):
    file = serializers.FileField(help_text="A JPEG, PNG, WebP or GIF of up to 5 MB.")
    caption = serializers.CharField(max_length=LONGEST_TITLE, allow_blank=True, required=False)


class NewShowingSerializer(serializers.Serializer[None]):
    illustration = serializers.UUIDField(required=False, help_text="One of the page's pictures, to show it alone.")


class ShowingSerializer(serializers.ModelSerializer[Showing]):
    class Meta:
        model = Showing
        fields = ("id", "page", "illustration", "created")
