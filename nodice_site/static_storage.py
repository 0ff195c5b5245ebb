"""Where `serve` keeps static files: compressed, and with a hash in each name."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):
    """Also puts the hashed names into scripts' imports, which must not form a circle."""

    support_js_module_import_aggregation = True
    # Each pass settles one more link in a chain of imports. Django's default allows only five.
    max_post_process_passes = 20
