import hashlib
import io
import json
import sys
import zipfile

from django.apps import apps
from django.core.management import CommandError, call_command

from backups import archive, contents, saving
from tests.support import ROOT


def backed_up_models():
    return [
        model
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in contents.EXCLUDED_APPS
        and model._meta.db_table not in contents.TRANSIENT_TABLES
    ]


def everything(but=("epoch",)):
    """Every row as Django reads it, which owes nothing to how a backup is written."""
    return {
        model._meta.label: [
            {name: value for name, value in row.items() if name not in but}
            for row in model._base_manager.order_by("pk").values()
        ]
        for model in backed_up_models()
    }


def a_backup():
    saving.write(file := io.BytesIO())
    return file.getvalue()


def hurry(installation):
    """Makes the processes that it starts from now on take rolling backups with little waiting."""
    installation.program = [sys.executable, "-m", "tests.backups.hurried"]
    installation.options["env"]["PYTHONPATH"] = str(ROOT)


def run(*arguments):
    """What a command printed."""
    call_command(*arguments, stdout=(said := io.StringIO()), stderr=said)
    return said.getvalue()


def refusal(*arguments):
    try:
        said = run(*arguments)
    except CommandError as error:
        return str(error)
    raise AssertionError(f"It was not refused: {said}")


class Unpacked:
    """A backup to tamper with. It is packed again with a checksum that matches."""

    def __init__(self, content):
        with zipfile.ZipFile(io.BytesIO(content)) as packed:
            self.members = {name: packed.read(name) for name in packed.namelist()}
        self.manifest = json.loads(self.members[archive.MANIFEST])

    def rows(self, table):
        columns = self.manifest["tables"][table]["columns"]
        lines = self.members[f"tables/{table}.jsonl"].splitlines()
        return [dict(zip(columns, json.loads(line), strict=True)) for line in lines]

    def change(self, table, **values):
        """In its first row."""
        first, *rest = self.rows(table)
        lines = [json.dumps(list(row.values())) + "\n" for row in [first | values, *rest]]
        self.members[f"tables/{table}.jsonl"] = "".join(lines).encode()
        return self

    def packed(self, compression=zipfile.ZIP_DEFLATED):
        file = io.BytesIO()
        with zipfile.ZipFile(file, "w", compression, compresslevel=1) as packed:
            manifest = {archive.MANIFEST: json.dumps(self.manifest)}
            for name, content in (self.members | manifest).items():
                packed.writestr(name, content)
            packed.comment = archive.SEAL
            packed.comment += b"0" * archive.DIGITS
        return sealed(file.getvalue())


def sealed(content):
    body = content[: -archive.DIGITS]
    return body + hashlib.sha256(body).hexdigest().encode()
