"""Runs the agents and the coach for one message. It reads rows, and leaves writes to `services`.

- `runs` is the way in, for jobs, the API and the command line.
- `course_context` gives the graph a course's bank and cache, and `gateway` the language models.
- `background` gathers what the models are told besides the question.
- `follow_ups` finds the problem in hand, and asks the coach.
- `recording` collects the events and the result of a run, to be stored.
- `photos` transcribes a photo, which `photo_decoding` has opened in another process.
- `evaluating` compares models on questions with known answers.

To give the graph something new, add a field to `AgentContext` and fill it in `course_context`. To
store something new about a run, add it to `services.answers.FinishedRun`.
"""
