"""The subcommands of `axiom`, in `commands`, and the options and helpers that they share.

To add one, write a Django management command that parses its arguments and calls an app's service.
"""
