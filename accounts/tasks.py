from datetime import timedelta

from celery import shared_task
from django.core.management import call_command
from django.utils import timezone

from accounts.guesses import COUNTS_FOR
from accounts.models import Guess, StoredAnswer

KEYS_LAST = timedelta(days=7)


@shared_task
def tidy() -> None:
    StoredAnswer.objects.filter(created_at__lt=timezone.now() - KEYS_LAST).delete()
    Guess.objects.filter(made_at__lt=timezone.now() - COUNTS_FOR).delete()
    call_command("clearsessions")
