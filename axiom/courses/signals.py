from django.dispatch import Signal

# Arguments: course.
settings_changed = Signal()
