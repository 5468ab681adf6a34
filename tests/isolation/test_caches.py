"""What is kept, or told to a model, for one school or student is never another's."""

import json

from django.core.cache.backends.base import default_key_func

from tests.caches import caches_with
from tests.cast import SchoolCast
from tests.isolation.world import TOPIC


def test_two_schools_doing_the_same_share_no_cache_key_and_no_text(database, settings, model):
    keys = []

    def noted(key, prefix, version):
        keys.append(key)
        return default_key_func(key, prefix, version)

    def use(person, word):
        keys.clear()
        model.requests.clear()
        person.upload("notes.txt", f"{word} explains {TOPIC}.".encode())
        pages = person.post("documents:ask", "maths", query=TOPIC).text
        for text in ("2x = 4", f"Explain {TOPIC}"):
            person.ask(text)
        person.cast.solve(question="2x = 4", course="maths")
        return set(keys), json.dumps(model.requests), pages + person.page()

    settings.CACHES = caches_with(KEY_FUNCTION=noted)
    # It repeats the private word if it was told it.
    model.respond = lambda request: f"See [1]. {'Marked' * ('Marked' in json.dumps(request))}"
    north, south = SchoolCast("north"), SchoolCast("south")
    own_keys, told, shown = use(north.student, "Marked")
    assert {key.partition(":")[0] for key in own_keys} >= {"document-answer", "outcome"}
    assert "Marked" in told
    assert "Marked" in shown
    for person in (north.classmate, south.student):
        their_keys, told, shown = use(person, "Plain")
        assert "Plain" in told
        assert "Marked" not in told + shown
    assert not own_keys & their_keys
