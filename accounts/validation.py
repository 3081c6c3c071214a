from typing import Any

from rest_framework.serializers import BaseSerializer


def validated(serializer: BaseSerializer[Any]) -> dict[str, Any]:
    """What a request sent, or a 400 that names each field at fault."""
    serializer.is_valid(raise_exception=True)
    return dict(serializer.validated_data)
