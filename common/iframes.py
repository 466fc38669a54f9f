"""Letting a page be shown in an iframe. By default none may be."""

from typing import cast

from csp.constants import SELF
from csp.decorators import csp_replace
from django.views.decorators.clickjacking import xframe_options_exempt, xframe_options_sameorigin

from accounts.views.decorators import View


def allow_in_iframe(view: View) -> View:
    return cast(View, csp_replace({"frame-ancestors": [SELF]})(xframe_options_sameorigin(view)))


def allow_anywhere(view: View) -> View:
    """Let any site embed the page, which must have no button and be the same for every viewer."""
    return cast(View, csp_replace({"frame-ancestors": None})(xframe_options_exempt(view)))
