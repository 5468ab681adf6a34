from django.dispatch import Signal

# Sent inside the transaction, so that answers drawn from it can be withdrawn. Arguments: document.
document_hidden = Signal()

# Sent when a student wants a model's answer. A receiver that returns a sentence stops it, and the
# student reads that instead. Arguments: course, member, query.
answer_wanted = Signal()
