import pytest

from rotorwash.base.units import SUFFIXES, si_name, spellings


@pytest.mark.parametrize(
    ("key", "in_si"),
    [
        ("a_ft", 0.3048),
        ("a_in", 0.0254),
        ("a_nmi", 1852),
        ("a_ft2", 0.09290304),
        ("a_ft3", 0.028316847),
        ("a_kt", 0.5144444),
        ("a_kmh", 0.2777778),
        ("a_mph", 0.44704),
        ("a_fpm", 0.00508),
        ("a_lb", 0.45359237),
        ("a_lbph", 1.259979e-4),
        ("a_slugft2", 1.355818),
        ("a_shp", 745.69987),
        ("a_deg", 0.01745329),
        ("a_rpm", 0.10471976),
        ("a_min", 60),
    ],
)
def test_a_unit_has_its_standard_size(key, in_si):
    assert spellings(si_name(key))[key] == pytest.approx(in_si, rel=1e-6)


def test_no_suffix_stands_for_two_quantities():
    suffixes = [suffix for units in SUFFIXES.values() for suffix in units]
    assert len(suffixes) == len(set(suffixes))


@pytest.mark.parametrize("key", ["blades", "lift_slope", "m"])
def test_a_key_with_no_unit_has_one_spelling(key):
    assert (spellings(key), si_name(key)) == ({key: 1.0}, key)
