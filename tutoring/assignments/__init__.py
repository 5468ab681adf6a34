"""Homework and tests: skills and bank entries that a teacher sets, and each student's results.

The writes are in `services` (a set and its entries), `setting` (its skills) and `sittings` (a
student's round, and a test's clock). `editor` has the teacher's pages, `grid` shows the results,
and `worksheets` makes a set from a teacher's file.

A set's models are in `tutoring.chat`, whose help policy has to read them. A question with a `Slot`
is answered in `tutoring.practice`, and any other in an ordinary conversation.

Take any new report of scores from `marks.sheet`, as the pages, the API and the LMS do, so that
they all agree.
"""
