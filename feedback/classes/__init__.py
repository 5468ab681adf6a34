"""How whole classes are doing: a teacher's day, mastery maps, and reports for families.

Scores come from `tutoring.assignments.marks`, and mastery from `mastery.graded`, so that these
pages, the API and the LMS agree.
"""
