"""Letting one of our pages show another in an iframe. By default no page may be embedded."""

from typing import cast

from csp.constants import SELF
from csp.decorators import csp_replace
from django.views.decorators.clickjacking import xframe_options_sameorigin

from accounts.views.access import View


def may_be_framed(view: View) -> View:
    return cast(View, csp_replace({"frame-ancestors": [SELF]})(xframe_options_sameorigin(view)))
