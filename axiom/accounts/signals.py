from django.dispatch import Signal

# A teacher or an admin became a student. Sent inside the transaction. Arguments: member.
left_staff = Signal()

# One was demoted or deactivated, and saved. Sent inside the transaction. Arguments: member, by.
staff_member_lost = Signal()
