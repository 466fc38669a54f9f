"""An edit form that was left open does not revert what someone else has saved since.

A form of separate fields is an `EditForm`. A list of rows is saved whole, from a revision.
"""

import json
from collections.abc import Collection, Mapping
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from common.revisions import Stale, revision_of


class EditForm(forms.Form):
    """Only the fields that its user changed are saved. The others take their present values.

    `initial` must be what is saved now, on a POST too. The template includes `form.revisions`.
    """

    # Fields that change what others mean, so that two people may not each change one side.
    affects: ClassVar[Mapping[str, Collection[str]]] = {}

    def revisions(self) -> SafeString:
        """A refused form has been brought up to date, so sending it again replaces the rest."""
        each = {name: revision_of(texts) for name, texts in self._saved.items()}
        value = json.dumps(each, separators=(",", ":"))
        return format_html('<input type="hidden" name="{}" value="{}">', self._own_field, value)

    def full_clean(self) -> None:
        clashes = self._catch_up() if self.is_bound else []
        super().full_clean()
        if clashes:
            message = _(
                "While this page was open, someone else changed {what}. Nothing was saved. "
                "Check what is below, and save again if it is right."
            )
            what = ", ".join(dict.fromkeys(map(self._describe, clashes)))
            self.add_error(None, message.format(what=what))

    def _catch_up(self) -> list[str]:
        """Take in the others' changes, and give those of them that clash with this user's."""
        if (shown := self._shown()) is None:
            return []
        ours, theirs = set(), set()
        for name, saved in self._saved.items():
            sent = self._sent(name)
            if sent == saved:
                continue
            if name in shown and sent is not None and revision_of(sent) != shown[name]:
                ours.add(name)
            if revision_of(saved) != shown.get(name):
                theirs.add(name)
        data = self.data.copy()  # type: ignore[attr-defined]
        for name in theirs - ours:
            data.setlist(self.add_prefix(name), self._saved[name])
        self.data = data
        touched = ours.union(*(self.affects.get(name, ()) for name in ours))
        touched |= {name for name, others in self.affects.items() if ours.intersection(others)}
        return [name for name in self.fields if name in theirs & touched]

    @property
    def _own_field(self) -> str:
        return self.add_prefix("revisions")

    def _shown(self) -> dict[str, Any] | None:
        try:
            shown = json.loads(self.data.get(self._own_field, ""))
        except (ValueError, RecursionError):
            return None
        return shown if isinstance(shown, dict) else None

    @cached_property
    def _saved(self) -> dict[str, list[str]]:
        """Each field as a browser would send it, if it were drawn now and left alone."""
        saved = {}
        for name, field in self.fields.items():
            value = field.prepare_value(self.get_initial_for_field(field, name))
            is_a_tick = isinstance(field.widget, forms.CheckboxInput)
            saved[name] = _texts(bool(value) if is_a_tick else field.widget.format_value(value))
        return saved

    def _sent(self, name: str) -> list[str] | None:
        widget, arguments = self.fields[name].widget, (self.data, self.files, self.add_prefix(name))
        if widget.value_omitted_from_data(*arguments):
            return None
        return _texts(widget.value_from_datadict(*arguments))

    def _describe(self, name: str) -> str:
        field, saved = self.fields[name], self._saved[name]
        if sum(each.label == field.label for each in self.fields.values()) > 1:
            return f"“{field.label}”"  # a list, of which one value would say little
        if isinstance(field.widget, forms.CheckboxInput):
            saved = [_("ticked") if saved == ["True"] else _("not ticked")]
        labels = {str(key): str(label) for key, label in getattr(field.widget, "choices", ())}
        now = ", ".join(" ".join(labels.get(text, text).split()) for text in saved)[:80]
        return _("“{label}” (now {value})").format(label=field.label, value=now or _("empty"))


def _texts(value: Any) -> list[str]:
    several = value if isinstance(value, list) else [value]
    return sorted("" if each is None else str(each).replace("\r\n", "\n") for each in several)


def check_revision(form: QueryDict, saved: Any, typed: Any, what: str) -> None:
    """`typed` equals `saved` when a form that was saved is sent again."""
    started_from = revision_sent(form)
    if started_from is not None and started_from != revision_of(saved) and typed != saved:
        raise Stale(what)


def revision_sent(form: QueryDict) -> str | None:
    """The button in components/revision.html sends the present one, to replace it."""
    return form.get("replace") or form.get("revision")
