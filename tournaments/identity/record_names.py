"""What a merge or an erasure calls each kind of record. Django's own names are only in English."""

from django.db.models import Model

from engine.translation import gettext_lazy as _

_NAMES = {
    str.__str__(name): name
    for name in (
        _("tournament"),
        _("festival"),
        _("series"),
        _("league"),
        _("season"),
        _("night"),
        _("tv"),
        _("house rule"),
        _("look"),
        _("saved structure"),
        _("floor plan"),
        _("plan table"),
        _("flight"),
        _("staff link"),
        _("bars"),
        _("bonuses"),
        _("tickets"),
    )
}


def one(model: type[Model]) -> str:
    return str(_NAMES.get(name := str(model._meta.verbose_name), name))


def several(model: type[Model]) -> str:
    return str(_NAMES.get(name := str(model._meta.verbose_name_plural), name))
