import re
from pathlib import Path

import pytest
from authoring import write_variant
from PIL import Image

KEYS = {
    *("speed_kt", "engine_power_kw", "main_rotor_power_kw", "pitch_deg", "roll_deg"),
    *("collective", "cyclic_forward", "cyclic_right", "pedal_right", "within_limits"),
}


def trimmed(cli, *options, aircraft="uh-60a"):
    return cli("trim", aircraft, "--mass-kg", 7257, "--altitude-m", 0, *options, "--json").json


def test_it_gives_a_row_for_each_speed_with_the_bucket_of_a_power_curve(cli):
    hover, cruise, fast = trimmed(cli, "--speed-kt", "0,70,150", aircraft="UH-60A")
    assert set(hover) >= KEYS and hover["within_limits"]
    assert cruise["engine_power_kw"] < 0.6 * min(hover["engine_power_kw"], fast["engine_power_kw"])
    assert 0.8 < hover["main_rotor_power_kw"] / hover["engine_power_kw"] < 0.9


def test_the_ground_saves_power_and_an_aft_centre_of_gravity_raises_the_nose(cli):
    (free,), (low,), (aft,) = (
        trimmed(cli, "--speed-kt", 0, *more) for more in ((), ("--agl-m", 0), ("--cg-aft-m", 0.2))
    )
    assert low["engine_power_kw"] < 0.8 * free["engine_power_kw"]
    assert aft["pitch_deg"] > free["pitch_deg"] + 1


def test_it_reports_the_power_that_the_engines_lack_and_says_where_there_is_no_trim(cli):
    lacking, stalled = trimmed(cli, "--speed-kt", "0,250", "--altitude-m", 5000)
    assert lacking["engine_power_kw"] > lacking["power_available_kw"]
    assert not lacking["within_limits"] and lacking["limit"].startswith("it needs")
    assert 0 <= lacking["collective"] <= 1 and -1 <= lacking["pedal_right"] <= 1
    assert not stalled["within_limits"] and "stall" in stalled["limit"]


def test_it_plots_a_users_own_aircraft(cli, tmp_path):
    result = cli("trim", write_variant(tmp_path, 'name = "$x$ [bold]"'), "--plot", "curve.png")
    assert result.status == 0 and "$x$ [bold]" in result.out
    assert len(Image.open(Path("curve.png")).getcolors(100_000)) > 100


@pytest.mark.parametrize(
    "options", [("--speed-kt", "0,nan"), ("--speed-kt", 900), ("--mass-kg", -1), ("--agl-m", "nan")]
)
def test_a_bad_figure_is_named(cli, options):
    result = cli("trim", "uh-60a", *options)
    assert result.status == 2 and options[0] in result.err


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("mass.empty_kg = -5", "mass.empty_kg: must be above 0"),
        (
            "main_rotor.radius_m = 3",
            "main_rotor.radius_m: with this radius, chord and speed the blades stall",
        ),
        ("powerplant.power_each_kw = 100", "powerplant.power_each_kw: gives 200 kW"),
        ("main_rotor.speed_rpm = 400", "main_rotor.speed_rpm: with this radius the tips move at 343 m/s"),
        ("powerplant.power_each_kw = 400", "powerplant.power_each_kw: gives 800 kW"),
        ("powerplant.drive_inertia_kgm2 = 100", "drive_inertia_kgm2: is far less than the blades' own"),
        ("mass.yaw_inertia_kgm2 = 900000", "mass.yaw_inertia_kgm2: no body has"),
        ('layout = "coaxial"', "tail_rotor: the coaxial layout has none"),
        ("gear.front.station_in = 400", "gear.front: must be ahead of the centre of gravity"),
        ("controls.collective_high_deg = 3", "controls.collective_high_deg: the lever's travel must take in"),
    ],
)
def test_an_unphysical_aircraft_is_refused_with_the_figure_named(cli, tmp_path, change, named):
    result = cli("trim", write_variant(tmp_path, change))
    assert result.status == 2 and named in result.err and "mine.toml" in result.err


def test_an_aircraft_that_cannot_be_balanced_is_refused_before_it_flies(cli, tmp_path):
    variant = write_variant(tmp_path, "controls.tail_pitch_deg = 4")
    for command in (("check", variant), ("run", "first-light", "--aircraft", variant)):
        assert (
            "aircraft.mine: crewed and with half its fuel, it cannot hover: the pedals"
            in cli(*command).refusal
        )


def test_a_mass_under_a_third_of_the_empty_mass_is_refused_with_the_least_that_is_taken(cli):
    refusal = cli("trim", "uh-60a", "--speed-kt", 0, "--mass-kg", 1).refusal
    least_kg = int(re.search(r"--mass-kg: must be at least ([\d,]+), a third", refusal)[1].replace(",", ""))
    assert "empty mass" in cli("trim", "uh-60a", "--speed-kt", 0, "--mass-kg", least_kg - 1).refusal
    assert cli("trim", "uh-60a", "--speed-kt", 0, "--mass-kg", least_kg).status == 0
