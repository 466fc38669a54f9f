from typing import Annotated

import pytest
from django import forms
from django.http import QueryDict
from pydantic import BaseModel, Field, field_validator, model_validator

from common import failures, typed
from common.field_types import Chips, Minor, Name
from common.forms.body_form import BodyForm
from common.forms.fields import MoneyField, NumberField, set_currency
from engine.refusal import Refused


class Game(BaseModel):
    name: Name
    price_minor: Minor
    stack: Annotated[Chips, Field(ge=100)]
    blinds: list[Annotated[int, Field(ge=1)]]

    @field_validator("name")
    @classmethod
    def _not_a_number(cls, name):
        if name.isdigit():
            raise ValueError("a name needs a letter")
        return name

    @model_validator(mode="after")
    def _covers_the_blinds(self):
        if self.stack < sum(self.blinds):
            raise ValueError("the stack does not cover the blinds")
        return self


class GameForm(BodyForm[Game]):
    schema = Game
    name = forms.CharField()
    price_minor = MoneyField("Price")
    stack = NumberField("Stack")
    levels = forms.CharField()

    def __init__(self, initial=None, **changes):
        data = QueryDict(mutable=True)
        data.update({"name": "Friday", "price_minor": "12,50", "stack": "2k", "levels": "25 50"})
        data.update(changes)
        super().__init__(data, initial=initial)
        set_currency(self, "EUR", "de_DE")

    def body_values(self):
        values = super().body_values()
        values["blinds"] = values.pop("levels").split()
        with self.showing_failures("stack"):
            values["stack"] = typed.chips(values["stack"])
        return values


def test_a_valid_form_has_the_body_that_the_api_takes():
    form = GameForm(name="Friday \u200b night")
    assert form.is_valid()
    assert form.body == Game(name="Friday night", price_minor=1250, stack=2000, blinds=[25, 50])


@pytest.mark.parametrize(
    ("typed_in", "errors"),
    [
        ({"name": ""}, {"name": ["This field is required."]}),
        ({"price_minor": "-5"}, {"price_minor": ["“-5” is below zero."]}),
        (
            {"name": "7", "stack": "99"},
            {
                "name": ["A name needs a letter."],
                "stack": ["Give at least 100."],
            },
        ),
        # Pydantic refuses this text too, but the reader's message is the more helpful.
        ({"stack": "lots"}, {"stack": ["“lots” is not a number of chips. Try 41,700 or 41.7k."]}),
        # The form has no field called `blinds`, and both items fail in the same way.
        ({"levels": "0 0"}, {"__all__": ["Give at least 1."]}),
        ({"levels": "5000"}, {"__all__": ["The stack does not cover the blinds."]}),
    ],
)
def test_each_error_appears_once_where_it_belongs(typed_in, errors):
    assert GameForm(**typed_in).errors == errors


def test_a_flood_of_errors_is_counted_and_not_listed():
    form = GameForm(levels="0 " * (failures.MOST_FAULTS + 1))
    [message] = form.non_field_errors()
    assert message.startswith("That has 10,001 faults")


def test_a_refused_change_appears_at_the_top_of_the_form():
    form = GameForm()
    assert form.is_valid()
    with form.showing_failures():
        raise Refused("Registration is closed.")
    assert form.errors == {"__all__": ["Registration is closed."]}


def test_a_bug_is_not_shown_as_a_refusal():
    with pytest.raises(KeyError), GameForm().showing_failures():
        raise KeyError


@pytest.mark.parametrize(("saved", "shown"), [(1250, "12,50"), (2000, "20"), (0, "")])
def test_money_that_is_left_as_it_was_shown_has_not_changed(saved, shown):
    form = GameForm(initial={"price_minor": saved}, price_minor=shown)
    assert form.fields["price_minor"].prepare_value(saved) == shown
    assert form.is_valid()
    assert form.body.price_minor == saved
    assert "price_minor" not in form.changed_data
    assert "price_minor" in GameForm(initial={"price_minor": saved}, price_minor="7").changed_data
