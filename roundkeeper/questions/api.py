from typing import Any, cast

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.models import User
from campaigns.words import say
from roundkeeper.questions.waiting import Question, questions_for


class QuestionSerializer(serializers.Serializer[Any]):
    kind = serializers.CharField(help_text="`fight`, `check`, `hit_die` or `journey`.")
    campaign = serializers.UUIDField(source="campaign.id")
    campaign_name = serializers.CharField(source="campaign.name")
    text = serializers.SerializerMethodField()
    link = serializers.CharField(help_text="The page on which to answer.")

    def get_text(self, question: Question) -> str:
        return say(question.text)


class Questions(GenericAPIView[Any]):
    serializer_class = QuestionSerializer

    @extend_schema(responses=QuestionSerializer(many=True))
    def get(self, request: Request) -> Response:
        """Every question that waits for you, across your campaigns."""
        page = self.paginate_queryset(questions_for(cast("User", request.user)))
        return self.get_paginated_response(QuestionSerializer(page, many=True).data)
