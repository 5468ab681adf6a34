import re
from pathlib import Path

TEMPLATES = Path(__file__).parents[2] / "templates"


def test_a_form_that_htmx_posts_is_never_sent_in_the_address():
    """Until the scripts have loaded, the browser sends it. `method="dialog"` sends nothing."""
    forms = [
        form
        for template in TEMPLATES.rglob("*.html")
        for form in re.findall("<form[^>]* hx-post=[^>]*>", template.read_text("utf-8"))
    ]
    assert forms
    assert [form for form in forms if not re.search(' method="(dialog|post)"', form)] == []
