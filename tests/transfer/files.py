"""Making, editing and comparing league files."""

import io
import json
import shutil
import uuid
import zipfile
from pathlib import Path

from django.db import connection

from league.access.actors import HOST
from league.clubs import migrations
from league.transfer.archive import label, latest_migrations, our_models
from league.transfer.league_file import download_league


def file_of(league):
    file = io.BytesIO()
    download_league(league, file, by=HOST)
    file.seek(0)
    return file


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file


def edited(file, table, change, **manifest_changes):
    """With `change` made to each row of one table, and a manifest to suit."""
    contents, name = members(file), f"tables/{table}.jsonl"
    rows = change([json.loads(line) for line in contents.get(name, b"").splitlines()])
    contents[name] = "".join(f"{json.dumps(row)}\n" for row in rows)
    manifest = json.loads(contents["manifest.json"]) | manifest_changes
    manifest["tables"][table] = {"columns": list(rows[0]), "rows": len(rows)}
    return zipped(contents | {"manifest.json": json.dumps(manifest)})


def with_values(file, table, **values):
    return edited(file, table, lambda rows: [row | values for row in rows])


def everything():
    """Every row of every table. It is plain SQL, as hundreds of tests ask twice."""
    found = {}
    with connection.cursor() as cursor:
        for model in our_models():
            cursor.execute(f"SELECT * FROM {model._meta.db_table} ORDER BY {model._meta.pk.column}")
            names = [column[0] for column in cursor.description]
            found[label(model)] = [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
    return found


def everything_restored():
    """Less the tokens of pages, which a restore renews."""
    rows = everything()
    for name in ("clubs.league", "cards.card", "scorer.tablegame"):
        for row in rows[name]:
            del row["token"]
    return rows


LATER_MIGRATIONS = {
    "0900_then": 'migrations.RenameField("pub", "address", "street")',
    "0901_now": 'migrations.RenameField("pub", "street", "address"), migrations.RunPython('
    'lambda apps, _: apps.get_model("clubs", "Pub").objects.update(boards=2), lambda *_: None)',
}


def later_migrations(settings, tmp_path, monkeypatch):
    """At 0900 a pub's address was its street. 0901 renames it, and gives each two boards."""
    previous = latest_migrations()["clubs"]
    package = f"later_{uuid.uuid4().hex}"
    folder = shutil.copytree(Path(migrations.__file__).parent, tmp_path / package)
    for name, operations in LATER_MIGRATIONS.items():
        (folder / f"{name}.py").write_text(
            "from django.db import migrations\nclass Migration(migrations.Migration):\n"
            f" dependencies = [('clubs', {previous!r})]\n operations = [{operations}]\n"
        )
        previous = name
    monkeypatch.syspath_prepend(tmp_path)
    settings.MIGRATION_MODULES = {"clubs": package}
