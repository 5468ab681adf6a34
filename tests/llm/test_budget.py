import pytest
from langchain_core.messages import HumanMessage

from axiom.llm import services
from axiom.llm.errors import NoReply
from axiom.llm.models import Usage
from axiom.llm.providers import ModelRequest
from tests.model_server import Says

REQUEST = ModelRequest([HumanMessage("Hi")], max_tokens=99)


def test_a_call_that_could_pass_the_budget_is_not_made(north, south, model, settings):
    settings.MONTHLY_TOKENS, model.replies = REQUEST.token_estimate + 40, ["One", "Two"]
    with north.scope():
        services.ask(REQUEST)
        with pytest.raises(NoReply, match="budget"):
            services.ask(REQUEST)
        assert Usage.objects.get().tokens == 42
    with south.scope():
        assert services.ask(REQUEST).text == "Two"


@pytest.mark.parametrize(("fault", "cost"), [(Says(status=401), 0), (Says("A", finish=None), 2100)])
def test_a_refusal_is_free_and_a_broken_reply_is_charged_in_full(north, model, fault, cost):
    model.replies = [fault]
    with north.scope():
        with pytest.raises(NoReply):
            services.ask(REQUEST)
        assert Usage.objects.get().tokens == cost


def test_each_student_has_a_rate_of_their_own(north, settings, monkeypatch):
    settings.MODEL_QUESTIONS_PER_HOUR = 1
    monkeypatch.setattr(services, "_HOUR", 10**9)
    services.count_question(north.student.member)
    services.count_question(north.classmate.member)
    with pytest.raises(NoReply, match="limit"):
        services.count_question(north.student.member)
