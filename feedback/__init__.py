"""The teacher's review queue, students' ratings, and reports on a class.

A `Card` is one exercise that needs a teacher, and each `Concern` on it is one student's reason.
`services` opens cards on the chat's signals and carries out decisions. `queue` orders the cards,
and `live` refreshes open pages. `review` is the graph that releases a held answer, and
`checkpoints` stores it while it is paused. `reports` holds the insights and the daily e-mail.

To add a reason for review, add it to `Concern.Reason` with its explanation, decide whether it
belongs in `Concern.WAITING`, and raise it in `services` with the exercise locked.
"""
