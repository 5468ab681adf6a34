"""The bank's pages for teachers, built on Django's admin.

`entries` lists and edits entries, with `filters`, bulk `actions` and the page in `try_question`.
`imports` uploads a file and shows its progress. To add a bulk action, write it in `actions` as a
call to `services`, and list it in `actions.ALL`. Import a new `ModelAdmin`'s module here, so that
Django registers it.
"""

from knowledge.bank.admin import entries, imports

__all__ = ["entries", "imports"]
