"""How static files are collected, named and compressed."""

from django.contrib.staticfiles.apps import StaticFilesConfig
from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashed, compressed files once `serve` has collected them, and the plain files until then."""

    support_js_module_import_aggregation = True
    max_post_process_passes = 20  # one for each level of the modules' imports

    def stored_name(self, name: str) -> str:
        return str(super().stored_name(name)) if self.hashed_files else name


class StaticFiles(StaticFilesConfig):
    # django-htmx ships several builds of htmx, and compressing the unused ones slows every start.
    ignore_patterns = [".*", "*~", "ext", "htmax-*", "htmx-4*", "htmx-2.js"]
