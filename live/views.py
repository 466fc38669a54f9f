from django.http import HttpRequest, JsonResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache


@never_cache
def server_time(request: HttpRequest) -> JsonResponse:
    """Browsers time this round trip to learn how wrong their own clock is."""
    return JsonResponse({"server_time_ms": round(timezone.now().timestamp() * 1000)})
