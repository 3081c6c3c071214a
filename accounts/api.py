from typing import Any
from uuid import UUID

from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import generics, serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts import services
from accounts.access import user_of
from accounts.forms import LONGEST_NAME
from accounts.models import Token, User
from accounts.validation import validated


class MeSerializer(serializers.ModelSerializer[User]):
    name = serializers.CharField(max_length=LONGEST_NAME)

    class Meta:
        model = User
        fields = ["id", "username", "name", "email", "language", "units", "is_guest"]
        read_only_fields = ["username", "is_guest"]


class TokenSerializer(serializers.ModelSerializer[Token]):
    class Meta:
        model = Token
        fields = ["id", "name", "created_at"]


class NewTokenSerializer(TokenSerializer):
    secret = serializers.CharField(read_only=True, help_text="Shown only this once.")

    class Meta(TokenSerializer.Meta):
        fields = [*TokenSerializer.Meta.fields, "secret"]


class Me(APIView):
    serializer_class = MeSerializer

    def get(self, request: Request) -> Response:
        """The caller's account."""
        return Response(MeSerializer(user_of(request)).data)

    def patch(self, request: Request) -> Response:
        """Change the caller's name, e-mail address, units or language. A blank language follows `Accept-Language`."""
        body = validated(MeSerializer(data=request.data, partial=True))
        services.update_profile(user_of(request), **body)
        return self.get(request)


class Tokens(generics.ListAPIView[Token]):
    """The caller's API tokens."""

    serializer_class = TokenSerializer

    def get_queryset(self) -> Any:
        return user_of(self.request).tokens.all()

    @extend_schema(request=TokenSerializer, responses={201: NewTokenSerializer})
    def post(self, request: Request) -> Response:
        """Make a token."""
        body = validated(TokenSerializer(data=request.data))
        token, secret = services.issue_token(user_of(request), **body)
        return Response({**TokenSerializer(token).data, "secret": secret}, status=201)


class TokenDetail(APIView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, token_id: UUID) -> Response:
        """Revoke a token."""
        get_object_or_404(user_of(request).tokens, id=token_id).delete()
        return Response(status=204)
