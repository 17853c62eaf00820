import math

import numpy as np
import pytest
from authoring import write_variant
from flying import FLEET, now, set_state, start, taps, watch

from rotorwash import InputError, Key, SetAutoHover, SetControls, SimulationError
from rotorwash.base.kernel import always_alike
from rotorwash.base.tables import as_array, new_table
from rotorwash.base.units import GRAVITY_MPS2, KNOT
from rotorwash.content.techref.profile import resolve_profile
from rotorwash.content.theatres.ground import level_ground
from rotorwash.sim.analysis.level_flight import level_trim
from rotorwash.sim.analysis.steady import steady
from rotorwash.sim.flight.loads import Surroundings
from rotorwash.sim.flight.step import fly, meet_ground_and_gusts, move
from rotorwash.sim.flight.trim import Condition, TrimError, new_aircraft, shortfall, trim
from rotorwash.sim.state.effects import new_effects
from validation.bench import airframe_of, spec_of
from validation.dynamics import step_response


def held(readout) -> SetControls:
    return SetControls(readout.collective, readout.cyclic_forward, readout.cyclic_right, readout.pedal_right)


@pytest.mark.parametrize("aircraft", FLEET)
@pytest.mark.parametrize("speed_kt", [0, 80])
def test_an_aircraft_that_starts_in_trim_stays_there_with_its_controls_held(aircraft, speed_kt):
    sim = start(aircraft, speed_kt=speed_kt, heading_deg=40, weather="wind_kt = 12\nwind_from_deg = 300")
    before = now(sim)
    after = watch(sim, 3, [held(before)])[-1]
    for column in ("pitch_rad", "roll_rad", "heading_rad", "climb_mps", "east_mps", "rotor_speed"):
        assert after[column] == pytest.approx(getattr(before, column), abs=0.01), column


@pytest.mark.parametrize("aircraft", FLEET)
def test_every_aircraft_trims_across_its_envelope_or_says_why_not(aircraft):
    spec, airframe = spec_of(aircraft), airframe_of(aircraft)
    light_kg, heavy_kg = resolve_profile(spec, fuel=0.05).gross_mass_kg, spec.mass.greatest_kg
    for mass_kg in (light_kg, heavy_kg):
        for altitude_m in (0.0, 3000.0):
            for ahead_mps, aside_mps in (
                (0, 0),
                (-10, 0),
                (0, 12),
                (0, -12),
                (35, 0),
                (0.95 * spec.never_exceed_mps, 0),
            ):
                is_easy = mass_kg == light_kg and altitude_m == 0 and ahead_mps < 40
                try:
                    trimmed = steady(
                        airframe, mass_kg, Condition(ahead_mps, altitude_m, sideways_mps=aside_mps)
                    )
                except TrimError as error:
                    assert ahead_mps > 40 and "stall" in str(error)
                else:
                    assert not (is_easy and shortfall(airframe, trimmed.aircraft))


def test_translational_lift_follows_airspeed_and_not_ground_speed():
    def torque(wind_kt, airspeed_kt):
        readout = now(start(height_m=2000, speed_kt=airspeed_kt, weather=f"wind_kt = {wind_kt}"))
        return readout.torque, readout.ground_speed_mps

    standing_in_wind, flying_in_calm, drifting, hovering = (
        torque(30, 30),
        torque(0, 30),
        torque(30, 0),
        torque(0, 0),
    )
    assert standing_in_wind[1] < 0.2 < 15 < drifting[1]
    assert standing_in_wind[0] == pytest.approx(flying_in_calm[0], rel=1e-6)
    assert drifting[0] == pytest.approx(hovering[0], rel=1e-6)
    assert flying_in_calm[0] < 0.8 * hovering[0]


def test_ground_effect_goes_by_height_above_the_ground_over_the_rotors_diameter():
    def saving(aircraft, ground):
        return (
            now(start(aircraft, ground=ground, height_m=4)).torque
            / now(start(aircraft, ground=ground)).torque
        )

    assert saving("uh-60a", "plateau") == pytest.approx(saving("uh-60a", "flat"), abs=0.01)
    assert saving("uh-60a", "flat") < saving("oh-6a", "flat") - 0.04 < 0.95


def test_ground_effect_cushions_a_descent_and_never_moves_the_lever():
    sim = start(height_m=40)
    rows = watch(sim, 90, taps(Key.LEVER_DOWN, 4))
    assert np.ptp(rows["collective"]) == 0
    assert rows["climb_mps"].min() < -1
    assert rows["alive"].all() and rows["agl_m"][-1] > 2 and abs(rows["climb_mps"][-1]) < 0.3


def test_thrust_splits_by_the_tilt():
    sim = start(height_m=500)
    rows = watch(sim, 3, taps(Key.NOSE_DOWN, 40))
    ahead, up = ((rows[each][-1] - rows[each][-3]) / 0.2 for each in ("north_mps", "climb_mps"))
    assert math.degrees(math.atan2(ahead, GRAVITY_MPS2 + up)) == pytest.approx(20, abs=2.5)
    assert rows["climb_mps"][-1] < -0.3


def test_a_clockwise_rotor_mirrors_an_anticlockwise_one(tmp_path):
    mirror = write_variant(
        tmp_path, 'main_rotor.turns = "clockwise"\ntail_rotor.hub.buttline_in = -14\nfin.incidence_deg = -4'
    )
    for speed_kt in (0, 100):
        usual, mirrored = (level_trim(spec_of(each), speed_kt, 7000, 0) for each in ("uh-60a", str(mirror)))
        assert mirrored.engine_power_kw == pytest.approx(usual.engine_power_kw)
        assert mirrored.pedal_right == pytest.approx(-usual.pedal_right)
        assert mirrored.roll_deg == pytest.approx(-usual.roll_deg)


def test_a_tandem_pitches_by_differential_collective_and_a_coaxial_yaws_by_differential_torque():
    tandem = step_response("ch-47d", "cyclic_forward", 0.1)
    assert tandem["first"]["thrust_n"][-1] < 0.97 * tandem["first"]["thrust_n"][0]
    assert tandem["second"]["thrust_n"][-1] > 1.03 * tandem["second"]["thrust_n"][0]
    tandem = step_response("ch-47d", "pedal_right", 0.5)
    assert (
        np.diff(tandem["first"]["flap_right_rad"][[0, -1]])
        > 0.01
        > -0.01
        > np.diff(tandem["second"]["flap_right_rad"][[0, -1]])
    )
    coaxial = step_response("ka-32", "pedal_right", 0.5)
    upper_w, lower_w = (
        coaxial[each]["power_w"][-1] - coaxial[each]["power_w"][0] for each in ("first", "second")
    )
    assert lower_w > 0 > upper_w
    assert abs(lower_w + upper_w) < 0.3 * lower_w


def test_fuel_burns_with_power_and_lightens_the_aircraft():
    def burnt_kg(speed_kt):
        rows = watch(
            start(speed_kt=speed_kt, ai_pilot=speed_kt > 0), 60, [] if speed_kt else [SetAutoHover(True)]
        )
        assert rows["mass_kg"][0] - rows["mass_kg"][-1] == pytest.approx(
            rows["fuel_kg"][0] - rows["fuel_kg"][-1]
        )
        return rows["fuel_kg"][0] - rows["fuel_kg"][-1]

    assert 4 < burnt_kg(80) < 0.85 * burnt_kg(0) < 8


@pytest.mark.parametrize("aircraft", FLEET)
def test_an_hour_of_random_controls_gives_no_number_that_is_not_finite(aircraft):
    """Thirty flights of two minutes, with the ground out of reach so that no crash cuts one short."""
    airframe, random = airframe_of(aircraft), np.random.default_rng(7)
    fleet = as_array(
        steady(airframe, spec_of(aircraft).mass.inertia_at_kg, Condition(20.0, 0.0)).fleet
    ).repeat(30)
    scratch, ground, effects = new_table(Surroundings, len(fleet)), level_ground(-1e6), new_effects(0)
    advance = always_alike(fly)
    for tick in range(120 * 120):
        if tick % 30 == 0:
            moved = random.random(len(fleet)) < np.linspace(0.02, 1, len(fleet))
            for name in fleet["controls"].dtype.names:
                fleet["controls"][name][moved] = random.uniform(name != "collective" and -1, 1, moved.sum())
        advance(airframe, fleet, scratch, ground, effects)
    assert fleet["alive"].all()
    assert np.isfinite(fleet.view("f8").reshape(len(fleet), -1)[:, 3:-1]).all()
    assert max(np.abs(fleet["rates_radps"][axis]).max() for axis in "xyz") < 30


def test_a_state_that_is_not_finite_stops_the_run_with_the_tick_and_the_aircraft():
    sim = start()
    set_state(sim, "velocity_mps.z", lambda _: 1e200)
    with pytest.raises(SimulationError, match=r"at tick \d+ the state of aircraft 0"):
        sim.step(24)


def test_a_batch_one_aircraft_and_plain_python_give_the_same_bits():
    airframe = airframe_of("ch-47d")
    loaded = new_aircraft(12_000.0, 900.0)
    loaded[0].weather.gust_mps = 3.0
    one = as_array(trim(airframe, loaded, Condition(30 * KNOT, 103.0, agl_m=0.3)).fleet)
    one["controls"]["collective"] -= 0.1
    batch, plain = one.repeat(37), one.copy()
    ground, effects, scratch = level_ground(102.7), new_effects(0), new_table(Surroundings, 37)
    for _ in range(150):
        fly(airframe, one, scratch, ground, effects)
        fly(airframe, batch, scratch, ground, effects)
        meet_ground_and_gusts(airframe, plain[0], scratch[0], ground, effects)
        move(airframe, plain[0], scratch[0])
    assert one["sensed"]["gear_load_n"][0] > 0
    assert batch.tobytes() == one.tobytes() * 37
    assert plain.tobytes() == one.tobytes()


def test_the_fuel_the_crew_and_the_stores_make_up_the_mass_and_too_much_is_refused():
    loaded = now(start("oh-6a", player="fuel = 0.5\ncrew = 3\npayload_kg = 40"))
    assert loaded.mass_kg == pytest.approx(557 + 0.5 * 181.44 + 3 * 95 + 40, abs=0.01)
    assert loaded.torque > 1.1 * now(start("oh-6a", player="fuel = 0.5")).torque
    with pytest.raises(InputError, match="weighs 1,783 kg; its limit is 1,225 kg"):
        start("oh-6a", player="payload_kg = 900")
