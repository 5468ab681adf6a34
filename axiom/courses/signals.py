from django.dispatch import Signal

# Sent inside the transaction. Arguments: course, conventions_before.
settings_changed = Signal()
