"""The site, and the apps that the tutor stands on.

`site` wires everything together, and `lib` knows nothing of tutoring. `accounts`, `courses` and
`llm` lie below the `knowledge`, `tutoring` and `feedback` packages, and `api`, `lms` and `privacy`
above them. To add an app, list it in `OWN_APPS` in `site/settings.py`, include its URLs in
`site/urls.py`, and give it a layer in pyproject.toml.
"""
