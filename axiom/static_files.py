from servestatic.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Links between files are left alone: KaTeX's stylesheet names old font formats that we omit.
    patterns = ()
