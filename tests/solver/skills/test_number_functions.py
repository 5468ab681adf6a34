from fractions import Fraction

from solver.topics.school.functions import digits, factors, sequences


def test_a_carry_joins_the_next_column():
    assert digits.columns_added(67, 58) == [(0, [7, 8]), (1, [6, 5, 1])]


def test_an_exchange_passes_through_a_zero():
    assert digits.columns_subtracted(503, 167) == [
        (0, 13, 7, True),
        (1, 9, 6, True),
        (2, 4, 1, False),
    ]


def test_division_keeps_a_zero_inside_the_quotient_but_not_before_it():
    assert digits.division_stages(2135, 7, 0) == [(2, 21, 3, 0), (1, 3, 0, 3), (0, 35, 5, 0)]


def test_division_goes_on_past_the_point():
    assert digits.division_stages(Fraction("24.5"), 7, 1) == [(0, 24, 3, 3), (-1, 35, 5, 0)]


def test_a_move_on_the_number_line_stops_at_zero_only_if_it_passes_it():
    assert digits.number_line_hops(-6, 5).latex == r"-6 \xrightarrow{+6} 0 \xrightarrow{+5} 5"
    assert digits.number_line_hops(-1, -5).latex == r"-1 \xrightarrow{-4} -5"


def test_dots_mark_the_ends_of_a_recurring_block():
    assert digits.with_recurring_dots("1", "234").latex == r"0.1\dot{2}3\dot{4}"


def test_shared_primes_count_repeats():
    assert factors.as_prime_powers(factors.shared_primes(84, 120)).plain == "2^2 × 3"


def test_the_teens_end_in_th():
    endings = [sequences.nth_in_words(n) for n in (1, 2, 11, 13, 23, 40, 112)]
    assert endings == ["1st", "2nd", "11th", "13th", "23rd", "40th", "112th"]
