"""A story that the solver cannot read, and what a model might make of it."""

STORY = "My aunt's barge drifts 84 m while I hum for 12 s, give or take a sneeze. Find its pace."
WHY = "Why does a heavy ball fall no faster than a light one?"
NO_FORM = "Find: none"
SECOND_READING = "Speed: 84 / 12 = 7\nAnswer: 7 m/s"


def translation(equation="v = d / t"):
    return f"Plan: distance over time.\nd = 84 m\nt = 12 s\n{equation}\nFind: v in m/s"


def steps(result=7, shown=None):
    line = rf"v = \frac{{84}}{{12}} = {shown or result} \text{{ m/s}}"
    return {
        "reading": "Find the speed.",
        "steps": [{"text": "Divide the distance by the time.", "latex": line}],
        "answer": rf"v = {result} \text{{ m/s}}",
        "concepts": ["speed"],
    }


def program(python):
    return {"approach": "Work it out.", "python": python, "unit": ""}


PICTURE = {
    "description": "The distance rises steadily.",
    "variable": "t",
    "start": 0,
    "end": 12,
    "x_label": "time (s)",
    "y_label": "distance (m)",
    "curves": [{"label": "barge", "y": "7t", "x": ""}],
    "shade_between": [],
}
