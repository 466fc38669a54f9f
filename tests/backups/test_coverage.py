"""These fail when a model or a kind of field is added that a backup would not carry."""

from django.apps import apps

from backups import contents, saving, values
from engine import cards
from tables import records
from tests.backups.helpers import backed_up_models


def test_every_table_is_backed_up_or_is_known_to_be_left_out(db):
    every = {model._meta.db_table for model in apps.get_models(include_auto_created=True)}
    assert every - set(contents.tables()) == {
        *("auth_group", "auth_group_permissions", "auth_permission", "django_content_type"),
        *("axes_accessattempt", "axes_accessattemptexpiration"),
        *("axes_accessfailurelog", "axes_accesslog", "django_session"),
    }
    assert set(contents.tables()) >= contents.TRANSIENT_TABLES


def test_every_kind_of_field_can_be_read_back_and_refers_only_to_what_is_backed_up():
    models = backed_up_models()
    fields = [field for model in models for field in model._meta.concrete_fields]
    assert {values.kind_of(field) for field in fields} <= set(values.READERS)
    assert {field.related_model for field in fields if field.is_relation} <= set(models)


def test_a_live_deck_is_known_by_its_seal_and_what_replaces_it_opens_to_nothing():
    assert records.seal(cards.DECK).startswith(saving.SEALED)
    assert records.deck_in(saving.NO_DECK) is None
