from django.dispatch import Signal

# Sent inside the transaction, so that answers drawn from it can be withdrawn. Arguments: document.
document_hidden = Signal()

# A receiver that returns a sentence stops what was asked for, and the person reads that instead.
# Arguments: course, member, query.
search_wanted = Signal()
answer_wanted = Signal()  # by a student, from a model
