from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import GenericAPIView
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.validation import validated
from campaigns import pictures
from campaigns.access import seat_of
from campaigns.journal import services
from campaigns.journal.access import illustration_to_see, page_to_read, page_to_write, require_writer
from campaigns.journal.models import Page
from campaigns.journal.serializers import (
    IllustrationSerializer,
    NewIllustrationSerializer,
    NewPageSerializer,
    NewShowingSerializer,
    PageChangeSerializer,
    PageSerializer,
    PageSummarySerializer,
    ShowingSerializer,
)


class Pages(GenericAPIView[Page]):
    serializer_class = PageSummarySerializer

    @extend_schema(
        parameters=[OpenApiParameter("q", description="Words that a page must hold.")],
        responses=PageSummarySerializer(many=True),
    )
    def get(self, request: Request, campaign_id: UUID) -> Response:
        found = Page.objects.found_by(seat_of(request, campaign_id), request.query_params.get("q", ""))
        listed = self.paginate_queryset(found.only(*PageSummarySerializer.Meta.fields))
        return self.get_paginated_response(PageSummarySerializer(listed, many=True).data)

    @extend_schema(request=NewPageSerializer, responses={201: PageSerializer})
    def post(self, request: Request, campaign_id: UUID) -> Response:
        seat = seat_of(request, campaign_id)
        require_writer(seat)
        page = services.create_page(seat, **validated(NewPageSerializer(data=request.data)))
        return Response(PageSerializer(page, context={"seat": seat}).data, status=201)


class PageDetail(APIView):
    @extend_schema(responses=PageSerializer)
    def get(self, request: Request, page_id: UUID) -> Response:
        seat, page = page_to_read(request, page_id)
        return Response(PageSerializer(page, context={"seat": seat}).data)

    @extend_schema(request=PageChangeSerializer, responses=PageSerializer)
    def patch(self, request: Request, page_id: UUID) -> Response:
        """If somebody has saved since `version`, the answer is 409: read the page again, and merge."""
        seat, page = page_to_write(request, page_id)
        page = services.save_page(seat, page, **validated(PageChangeSerializer(data=request.data)))
        return Response(PageSerializer(page, context={"seat": seat}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, page_id: UUID) -> Response:
        """When a player deletes their page, it becomes the GM's alone."""
        services.delete_page(*page_to_write(request, page_id))
        return Response(status=204)


class Illustrations(APIView):
    parser_classes = (MultiPartParser,)

    @extend_schema(request=NewIllustrationSerializer, responses={201: IllustrationSerializer})
    def post(self, request: Request, page_id: UUID) -> Response:
        seat, page = page_to_write(request, page_id)
        illustration = services.add_picture(seat, page, **validated(NewIllustrationSerializer(data=request.data)))
        return Response(IllustrationSerializer(illustration).data, status=201)


class IllustrationDetail(APIView):
    @extend_schema(responses={(200, "image/webp"): OpenApiTypes.BINARY})
    def get(self, request: Request, illustration_id: UUID) -> HttpResponse:
        _seat, illustration = illustration_to_see(request, illustration_id)
        assert illustration.picture is not None
        return pictures.serve(illustration.picture)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, illustration_id: UUID) -> Response:
        services.remove_picture(*illustration_to_see(request, illustration_id))
        return Response(status=204)


class Show(APIView):
    @extend_schema(request=NewShowingSerializer, responses={204: None})
    def post(self, request: Request, page_id: UUID) -> Response:
        """Open the page to the whole table, and put it on every screen."""
        services.show(*page_to_read(request, page_id), **validated(NewShowingSerializer(data=request.data)))
        return Response(status=204)


class Shown(APIView):
    @extend_schema(responses={200: ShowingSerializer, 204: None})
    def get(self, request: Request, campaign_id: UUID) -> Response:
        """What the GM has shown in the last two minutes, if anything."""
        showing = services.on_show(seat_of(request, campaign_id))
        return Response(ShowingSerializer(showing).data) if showing else Response(status=204)
