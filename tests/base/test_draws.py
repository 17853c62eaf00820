import numpy as np
import pytest

from rotorwash.base.draws import GREATEST_SEED, draw

COUNT = 4000


def series(argument):
    return np.array([draw(*(n if i == argument else 1 for i in range(4))) for n in range(COUNT)])


@pytest.mark.parametrize("argument", range(4), ids=["seed", "subsystem", "entity", "counter"])
def test_stepping_any_argument_gives_even_and_unrelated_draws(argument):
    values = series(argument)
    counts, _ = np.histogram(values, bins=10, range=(-1, 1))
    assert counts.sum() == COUNT
    assert np.abs(counts - COUNT / 10).max() < 80
    assert abs(np.corrcoef(values[1:], values[:-1])[0, 1]) < 0.06


def test_two_entities_have_unrelated_luck():
    first, second = ([draw(1, 2, entity, n) for n in range(COUNT)] for entity in (0, 1))
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.06


def test_the_high_bits_of_a_seed_count():
    assert len({draw(seed, 1, 0, 0) for seed in (1, 2**32 + 1, 2**62 + 1, GREATEST_SEED)}) == 4
