"""What an operator watches: /health, the logs and the metrics. None may hold a student's words.

To measure something new, add an instrument to `metrics` and record it from `observers`. To check
another backend, add a probe to `health`.
"""
