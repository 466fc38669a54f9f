from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts.guesses import COUNTS_FOR
from accounts.models import Guess, StoredAnswer

ANSWERS_KEPT_FOR = timedelta(days=7)
AT_A_TIME = 200  # a big event leaves thousands of answers, and commands must get in between


@shared_task
def tidy() -> None:
    """Delete expired idempotency keys, guesses and sessions."""
    expired = StoredAnswer.objects.filter(created_at__lt=timezone.now() - ANSWERS_KEPT_FOR)
    while ids := list(expired.values_list("pk", flat=True)[:AT_A_TIME]):
        StoredAnswer.objects.filter(pk__in=ids).delete()
    Guess.objects.filter(made_at__lt=timezone.now() - COUNTS_FOR).delete()
    call_command("clearsessions")
