"""Moves Chipout's PostgreSQL tables into a schema of their own, so that a backup can be restored.

install.sh runs this in the earlier release's `chipout shell`, after an upgrade that has failed.
"""

from django.db import connection, transaction
from django.utils import timezone

schema = f"failed_upgrade_{timezone.now():%Y%m%d_%H%M%S}"
with transaction.atomic(), connection.cursor() as cursor:
    cursor.execute("SELECT DISTINCT app || '_' FROM django_migrations")
    ours = ("django_", *(prefix for (prefix,) in cursor.fetchall()))
    cursor.execute(f"CREATE SCHEMA {schema}")
    for table in connection.introspection.table_names(cursor):
        if table.startswith(ours):
            cursor.execute(f"ALTER TABLE {connection.ops.quote_name(table)} SET SCHEMA {schema}")
print(f"The tables that the new release changed are in the schema {schema}.")
