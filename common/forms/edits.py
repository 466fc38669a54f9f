"""Keeping an edit form that was left open from reverting what somebody else has saved since.

A form of separate fields is an `EditForm`. A list of rows is saved whole, after `check_revision`.
"""

import json
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.revisions import Stale, revision_of
from engine.translation import gettext as _


class EditForm(forms.Form):
    """A form that saves only the fields that its user changed. The rest keep their saved values.

    `initial` must be what is saved now, on a POST too. The template includes `form.revisions`.
    """

    # Fields that change what other fields mean, as a currency does for amounts. It is a clash if
    # one person changes such a field while another changes a field that it affects.
    affects: ClassVar[Mapping[str, Collection[str]]] = {}

    def revisions(self) -> SafeString:
        """A hidden input with a hash of each field's saved value, to tell later who changed what.

        A refused form is drawn with the present hashes, so sending it again overwrites the clash.
        """
        hashes = {name: revision_of(texts) for name, texts in self._saved.items()}
        value = json.dumps(hashes, separators=(",", ":"))
        return format_html('<input type="hidden" name="{}" value="{}">', self._input_name, value)

    def full_clean(self) -> None:
        clashes = self._merge_saved_changes() if self.is_bound else []
        super().full_clean()
        if clashes:
            message = _(
                "While this page was open, someone else changed {what}. Nothing was saved. "
                "Check what is below, and save again if it is right."
            )
            what = ", ".join(dict.fromkeys(map(self._describe, clashes)))
            self.add_error(None, message.format(what=what))

    def _merge_saved_changes(self) -> list[str]:
        """Copy other people's changes into this form's data, and return the fields that clash."""
        if (shown := self._revisions_shown()) is None:
            return []
        changed_here, changed_elsewhere = set(), set()
        for name, saved in self._saved.items():
            sent = self._sent(name)
            if sent == saved:
                continue
            if name in shown and sent is not None and revision_of(sent) != shown[name]:
                changed_here.add(name)
            if revision_of(saved) != shown.get(name):
                changed_elsewhere.add(name)
        data = self.data.copy()  # type: ignore[attr-defined]
        for name in changed_elsewhere - changed_here:
            data.setlist(self.add_prefix(name), self._saved[name])
        self.data = data
        touched = changed_here.union(*(self.affects.get(name, ()) for name in changed_here))
        touched |= {
            name for name, others in self.affects.items() if changed_here.intersection(others)
        }
        return [name for name in self.fields if name in changed_elsewhere & touched]

    @property
    def _input_name(self) -> str:
        return self.add_prefix("revisions")

    def _revisions_shown(self) -> dict[str, Any] | None:
        """The hashes that `revisions` put on the page, or None if the form came without them."""
        try:
            shown = json.loads(self.data.get(self._input_name, ""))
        except (ValueError, RecursionError):
            return None
        return shown if isinstance(shown, dict) else None

    @cached_property
    def _saved(self) -> dict[str, list[str]]:
        """Each field's saved value, as a browser would send it if the user left it alone."""
        saved = {}
        for name, field in self.fields.items():
            value = field.prepare_value(self.get_initial_for_field(field, name))
            is_checkbox = isinstance(field.widget, forms.CheckboxInput)
            saved[name] = _texts(bool(value) if is_checkbox else field.widget.format_value(value))
        return saved

    def _sent(self, name: str) -> list[str] | None:
        widget, arguments = self.fields[name].widget, (self.data, self.files, self.add_prefix(name))
        if widget.value_omitted_from_data(*arguments):
            return None
        return _texts(widget.value_from_datadict(*arguments))

    def _describe(self, name: str) -> str:
        """Name a field that clashes, with the value that it has now."""
        field, saved = self.fields[name], self._saved[name]
        if sum(other.label == field.label for other in self.fields.values()) > 1:
            return f"“{field.label}”"  # one input of a list, whose value alone would say little
        if isinstance(field.widget, forms.CheckboxInput):
            saved = [_("ticked") if saved == ["True"] else _("not ticked")]
        labels = {str(key): str(label) for key, label in getattr(field.widget, "choices", ())}
        value = ", ".join(" ".join(labels.get(text, text).split()) for text in saved)[:80]
        return _("“{label}” (now {value})").format(label=field.label, value=value or _("empty"))


def check_revision(form: QueryDict, saved: Any, typed: Any, what: str) -> None:
    """Refuse to save a list that has changed since its form was drawn.

    A form that is sent twice is let through: the second time, `typed` equals `saved`.
    """
    started_from = revision_sent(form)
    if started_from is not None and started_from != revision_of(saved) and typed != saved:
        raise Stale(what)


def revision_sent(form: QueryDict) -> str | None:
    """The revision that the form started from.

    After a clash, the button in components/revision.html sends the present revision as `replace`.
    """
    return form.get("replace") or form.get("revision")


def _texts(value: Any) -> list[str]:
    several = value if isinstance(value, list) else [value]
    return sorted("" if item is None else str(item).replace("\r\n", "\n") for item in several)
