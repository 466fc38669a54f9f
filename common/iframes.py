"""Letting one of our pages show another in an iframe. By default no page may be embedded."""

from typing import cast

from csp.constants import SELF
from csp.decorators import csp_replace
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.views.decorators import View


def allow_in_iframe(view: View) -> View:
    return cast(View, csp_replace({"frame-ancestors": [SELF]})(xframe_options_sameorigin(view)))
