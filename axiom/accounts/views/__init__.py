"""The home page, and the school admin's pages. Route a new one in `axiom.accounts.urls`."""
