from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts.guesses import COUNTS_FOR
from accounts.models import Guess, StoredAnswer

ANSWERS_KEPT_FOR = timedelta(days=7)


@shared_task
def tidy() -> None:
    """Delete expired idempotency keys, guesses and sessions."""
    StoredAnswer.objects.filter(created_at__lt=timezone.now() - ANSWERS_KEPT_FOR).delete()
    Guess.objects.filter(made_at__lt=timezone.now() - COUNTS_FOR).delete()
    call_command("clearsessions")
