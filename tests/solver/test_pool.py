import signal
from concurrent.futures import ThreadPoolExecutor
from threading import Event, Semaphore

import psutil
import pytest

import solver
from solver.errors import TooLarge
from solver.process.pool import Pool, Worker, WorkerDied, caller


@pytest.fixture
def pool():
    """A pool of one, and a way to find its process."""
    others = set(psutil.Process().children())
    pool = Pool(1, seconds=1)
    pool.call("identify", "1 + 1")
    (pool.process,) = set(psutil.Process().children()) - others
    yield pool
    pool.close()


def test_a_stuck_worker_is_killed_and_replaced(pool):
    pool.process.send_signal(signal.SIGSTOP)
    with pytest.raises(TooLarge, match="took too long"):
        pool.call("draft", "2 + 2")
    assert not pool.process.is_running()
    assert pool.call("draft", "2 + 2")["answer"]["value"] == 4


def test_a_worker_that_died_while_idle_costs_no_question(pool):
    pool.process.kill()
    pool.process.wait()
    assert pool.call("draft", "2 + 2")["answer"]["value"] == 4


def test_threads_get_their_own_answers():
    with ThreadPoolExecutor(8) as threads:
        answers = threads.map(solver.solve, (f"x + 1 = {n}" for n in range(60)))
    assert [answer.answer.value for answer in answers] == list(range(-1, 59))


@pytest.mark.parametrize(
    ("question", "cause"),
    [
        ("9^9^9", "too large"),
        ("(" * 10_000 + "1" + ")" * 10_000, "too long"),
        ("(" * 1000 + "1" + ")" * 1000, "nested too deeply"),
        ("1" + "+1" * 2000, "limit is 4,000"),
    ],
)
def test_a_refusal_names_its_cause_and_the_next_question_is_answered(question, cause):
    refusal = solver.solve(question)
    assert refusal.status is solver.Status.REFUSED
    assert cause in refusal.reason
    assert solver.solve("2x = 4").verdict is solver.Verdict.VERIFIED


def test_broken_unicode_is_explained():
    assert "can't read the maths at character 2" in solver.solve("2\ud800+3").reason


def test_one_caller_is_never_given_every_worker(monkeypatch):
    """Each of the busy caller's questions stays in its worker until the other has its answer."""
    pool, exchange, release, held = Pool(2), Worker.exchange, Event(), Semaphore(0)

    def slowly(worker, request, seconds):
        if caller.get() == "busy":
            held.release()
            release.wait()
        return exchange(worker, request, seconds)

    def ask(name):
        caller.set(name)
        return pool.call("draft", "2 + 2")["answer"]["value"]

    monkeypatch.setattr(Worker, "exchange", slowly)
    with ThreadPoolExecutor(4) as threads:
        try:
            busy = [threads.submit(ask, "busy") for _ in range(3)]
            held.acquire()
            assert threads.submit(ask, "other").result(timeout=120) == 4
            assert not held.acquire(blocking=False)
        finally:
            release.set()
    assert [each.result() for each in busy] == [4, 4, 4]
    pool.close()


def test_a_worker_that_cannot_load_is_reported(monkeypatch):
    monkeypatch.setenv("PYTHONHOME", "no such folder")
    with pytest.raises(WorkerDied):
        Pool(1).call("draft", "2 + 2")
