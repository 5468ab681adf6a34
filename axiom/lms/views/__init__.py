"""The pages that an LMS opens (`launches`), single sign-on (`providers`), and their settings.

The settings pages, for a school's admin, are in `platforms`. Wrap a new page that an LMS opens in
`launches.platform_view`, which enters the school's scope and allows the LMS's frame.
"""
