"""Problem sets: bank entries that a teacher sets as work, and each student's results.

`services` holds the writes, `access` says who may see a set and which entries can go in one, and
`grid` shows the results. A set's models are in `tutoring.chat`, whose help policy has to read
them. A student works on a set's problem in an ordinary conversation. `worksheets` makes a set from
a teacher's file.

Take any new report of scores from `marks.sheet`, as the pages, the API and the LMS do, so that
they all agree.
"""
