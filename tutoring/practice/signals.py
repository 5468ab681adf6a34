from django.dispatch import Signal

# Sent inside the transaction that finishes or re-marks a question of a set.
# Arguments: school_id, problem_set_id, member_id.
set_work_marked = Signal()
