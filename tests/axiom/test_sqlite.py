from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import IntegrityError, connection, transaction

from axiom.accounts.models import School

pytestmark = pytest.mark.django_db(transaction=True)


def test_a_transaction_that_fails_in_any_way_lets_the_next_writer_in(database):
    def write(number):
        with suppress(IntegrityError), transaction.atomic():
            School.objects.create(slug=f"school-{number}", name="Example")
            if number % 3 == 1:
                School.objects.create(slug=f"school-{number}", name="Twice")
            elif number % 3 == 2:
                connection.close()
        connection.close()

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(write, range(30)))
    kept = School.objects.values_list("slug", flat=True)
    assert set(kept) == {f"school-{number}" for number in range(0, 30, 3)}
