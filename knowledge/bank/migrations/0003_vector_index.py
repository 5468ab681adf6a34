from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def add_index(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    # Not in the model's Meta, where it would break SQLite.
    if schema_editor.connection.vendor == "postgresql":
        schema_editor.execute(
            "CREATE INDEX IF NOT EXISTS embedding_hnsw ON knowledge_embedding "
            "USING hnsw (vector vector_cosine_ops)"
        )


class Migration(migrations.Migration):
    dependencies = [("knowledge", "0002_row_security")]

    operations = [migrations.RunPython(add_index, migrations.RunPython.noop)]
