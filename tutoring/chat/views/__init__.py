"""The student's pages, and the socket that keeps them up to date.

- `conversation` is the chat page and what it posts. `home` has the pages around it.
- `in_hand` is the problem that is pinned above the composer.
- `consumers` is the socket, which sends the HTML that `frames` renders for each event.
- `missed_events` wakes the sockets whose broadcast was lost.

A new view finds its rows through `access`, calls one service and renders a template. Add its route
to `urls`, and to `safety.middleware.FIELDS` if it takes a student's own words.
"""
