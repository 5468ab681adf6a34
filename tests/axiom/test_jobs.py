from threading import Event, Semaphore

import pytest
from django.conf import settings

from axiom.site.backends import jobs
from axiom.site.backends.jobs import FairThreads
from axiom.site.celery import app

NORTH, SOUTH, EAST = 1, 2, 3
PATIENCE = 60


def test_schools_take_turns_however_many_jobs_one_has():
    threads, go, order = FairThreads("test", 1), Event(), []
    threads.submit(None, go.wait)
    for school in [NORTH] * 4 + [SOUTH] * 2 + [EAST]:
        threads.submit(school, lambda school=school: order.append(school))
    go.set()
    threads.finish()
    assert order == [NORTH, SOUTH, EAST, NORTH, SOUTH, NORTH, NORTH]


def test_one_schools_stuck_jobs_leave_a_thread_for_another():
    threads, go, started = FairThreads("test", 4), Event(), Semaphore(0)
    try:
        stuck = [threads.submit(NORTH, lambda: (started.release(), go.wait())) for _ in range(50)]
        assert all(started.acquire(timeout=PATIENCE) for _ in range(3))
        threads.submit(SOUTH, lambda: None).result(PATIENCE)
        assert sum(job.running() for job in stuck) == 3
    finally:
        go.set()
    threads.finish()
    assert all(job.done() for job in stuck)


def test_a_job_that_fails_gives_its_thread_back():
    threads = FairThreads("test", 1)
    with pytest.raises(ZeroDivisionError):
        threads.submit(NORTH, lambda: 1 / 0).result(PATIENCE)
    threads.submit(NORTH, lambda: None).result(PATIENCE)


def test_a_question_is_answered_while_every_other_kind_of_job_is_stuck():
    app.loader.import_default_modules()
    answering = {"tutoring.tasks.answer_question", "tutoring.tasks.mark_stale_attempts"}
    others = [name for name in app.tasks if ".tasks." in name and name not in answering]
    assert {"knowledge.tasks.run_import", "tutoring.tasks.answer_with_models"} < set(others)
    go = Event()
    try:
        for name in others:
            for school in range(max(settings.JOB_THREADS.values())):
                jobs.submit(name, [school], go.wait)
        jobs.submit("tutoring.tasks.answer_question", [NORTH], lambda: None).result(PATIENCE)
    finally:
        go.set()


def test_every_task_with_arguments_takes_its_school_first():
    app.loader.import_default_modules()
    ours = [task.run.__code__ for name, task in app.tasks.items() if ".tasks." in name]
    assert {code.co_varnames[0] for code in ours if code.co_argcount} == {"school_id"}
