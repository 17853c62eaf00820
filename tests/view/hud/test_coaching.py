import math
from string import Formatter

import pytest
from flying import FLEET, start
from readouts import frame_with

from rotorwash.base.units import DEGREE
from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.commands import (
    CentreTrim,
    Fail,
    Key,
    Press,
    Release,
    SetAutoHover,
    SetRealism,
    SetThrottle,
)
from rotorwash.protocol.frame import Caution, Phase
from rotorwash.protocol.realism import PRESETS, Realism
from rotorwash.sim.simulation import Simulation
from rotorwash.view.advice.coaching import Prompt, prompt_for

PLAN = load_scenario("first-light").plan
HOVERING = {
    "agl_m": 20,
    "waypoint_range_m": 2500,
    "clearing_climb_mps": -9,
    "spare_climb_mps": 8,
    "top_speed_mps": 70,
}
CRUISING = HOVERING | {"agl_m": 80, "airspeed_mps": 42, "ground_speed_mps": 42, "trim_pitch_rad": -5 * DEGREE}
ARRIVING = HOVERING | {"waypoint": len(PLAN.route) - 1, "waypoint_below_m": 20, "phase": Phase.LANDING}


@pytest.mark.parametrize(
    ("columns", "prompt"),
    [
        (HOVERING | {"on_ground": 1}, Prompt.LIFT_OFF),
        (HOVERING | {"on_ground": 1, "autopilot": 1}, Prompt.NONE),
        (HOVERING | {"agl_m": 2}, Prompt.GAIN_HEIGHT),
        (HOVERING, Prompt.NOSE_DOWN),
        (HOVERING | {"waypoint_bearing_rad": 300 * DEGREE}, Prompt.YAW_LEFT),
        (CRUISING, Prompt.NONE),
        (CRUISING | {"heading_rad": 340 * DEGREE, "waypoint_bearing_rad": 10 * DEGREE}, Prompt.BANK_RIGHT),
        (CRUISING | {"trim_roll_rad": 15 * DEGREE}, Prompt.ROLL_OUT_LEFT),
        (CRUISING | {"clearing_climb_mps": 3}, Prompt.CLIMB),
        (CRUISING | {"clearing_climb_mps": 3, "climb_mps": 6}, Prompt.NONE),
        (CRUISING | {"clearing_climb_mps": 12}, Prompt.CLIMB_SLOWER),
        (CRUISING | {"cautions": Caution.TOO_STEEP}, Prompt.EASE_OFF),
        (ARRIVING | {"waypoint_range_m": 900, "drift_forward_mps": 42}, Prompt.SLOW_DOWN),
        (ARRIVING | {"waypoint_range_m": 900, "drift_forward_mps": -9}, Prompt.STOP_BACKING),
        (
            ARRIVING | {"waypoint_range_m": 500, "ground_speed_mps": 15, "waypoint_below_m": 200},
            Prompt.DESCEND,
        ),
        (ARRIVING | {"waypoint_range_m": 80, "ground_speed_mps": 4}, Prompt.HOVER),
        (ARRIVING | {"waypoint_range_m": 5}, Prompt.LAND),
        (ARRIVING | {"waypoint_range_m": 5, "on_ground": 1, "phase": Phase.LANDED}, Prompt.SETTLE),
        (ARRIVING | {"waypoint_range_m": 5, "on_ground": 1, "phase": Phase.PARKED}, Prompt.LIFT_OFF),
        (ARRIVING | {"waypoint_range_m": 60, "on_ground": 1}, Prompt.LIFT_OFF),
        (ARRIVING | {"waypoint_range_m": 5, "auto_hover": 1, "hover_height_m": 8}, Prompt.STEP_DOWN),
        (HOVERING | {"auto_hover": 1, "hover_height_m": 20}, Prompt.FLY_ON),
        (HOVERING | {"realism": PRESETS["realistic"]}, Prompt.NONE),
        (HOVERING | {"cautions": Caution.VORTEX_RING | Caution.SINK_RATE}, Prompt.LEAVE_THE_RING),
        (CRUISING | {"cautions": Caution.TAIL_ROTOR_LOST}, Prompt.CLOSE_THROTTLE),
    ],
)
def test_the_prompt_fits_the_moment(columns, prompt):
    assert prompt_for(frame_with(**columns).readout(), PLAN) is prompt


def keys_to_hover(now):
    """Tilt so that the drift cue's dot moves to the H."""
    off_rad, closing_mps = now.waypoint_bearing_rad - now.heading_rad, min(now.waypoint_range_m / 10, 6)
    for gap_mps, tilt_rad, more, less in [
        (
            closing_mps * math.cos(off_rad) - now.drift_forward_mps,
            -now.trim_pitch_rad,
            Key.NOSE_DOWN,
            Key.NOSE_UP,
        ),
        (
            closing_mps * math.sin(off_rad) - now.drift_right_mps,
            now.trim_roll_rad,
            Key.BANK_RIGHT,
            Key.BANK_LEFT,
        ),
    ]:
        short_deg = max(-6, min(6, 1.5 * gap_mps)) - tilt_rad / DEGREE
        if abs(short_deg) > 0.4:
            yield more if short_deg > 0 else less


def keys_to_obey(prompt, now):
    if prompt is Prompt.HOVER:
        return [*keys_to_hover(now)]
    if prompt is Prompt.LAND:
        return [*keys_to_hover(now), Key.LEVER_DOWN if now.climb_mps > -1 else Key.LEVER_UP]
    if prompt is Prompt.SLOW_DOWN and now.climb_mps <= 0:
        return [Key.NOSE_UP]
    return [Key(name) for _, name, _, _ in Formatter().parse(prompt) if name in list(Key)]


@pytest.mark.parametrize(
    ("aircraft", "by_auto_hover"), [("uh-60a", False), *((each, True) for each in FLEET)]
)
def test_a_pupil_who_does_only_what_the_prompts_say_completes_first_light(aircraft, by_auto_hover):
    sim = Simulation.load("first-light", 1, False, aircraft)
    while sim.outcome == "unfinished":
        now = sim.frame().readout()
        prompt = prompt_for(now, PLAN)
        keys = keys_to_obey(prompt, now)
        instead = {Prompt.EASE_OFF: [CentreTrim()]} | (
            {Prompt.LAND: [SetAutoHover(True)]} if by_auto_hover else {}
        )
        sim.step(12, instead.get(prompt) or map(Press, keys))
        sim.step(18, map(Release, keys))
    assert sim.outcome == "success", sim.frame().reason


def glide_as_told(sim, reaction_glances=3):
    """A glance is a tenth of a second. A key is held where the prompt says so, and else tapped."""
    prompts, held = [Prompt.NONE] * reaction_glances, set()
    while sim.outcome == "unfinished":
        prompts.append(prompt_for(sim.frame().readout(), sim.scenario.plan))
        prompt = prompts.pop(0)
        is_down = "hold" in prompt or sim.tick % 24 == 0
        keys = set(keys_to_obey(prompt, None)) if is_down else set()
        others = {Prompt.LEVEL: [CentreTrim()], Prompt.CLOSE_THROTTLE: [SetThrottle(False)]}.get(prompt, [])
        sim.step(12, [*map(Release, sorted(held - keys)), *map(Press, sorted(keys - held)), *others])
        held = keys
    return sim.frame()


@pytest.mark.parametrize(("gear", "least_landed"), [(Realism.FORGIVING_LANDINGS, 7), (Realism(0), 5)])
def test_a_pupil_who_follows_the_prompts_lands_the_fleet_with_no_power(gear, least_landed):
    reasons = []
    for aircraft in FLEET:
        sim = start(aircraft, height_m=300, speed_kt=70)
        sim.step(12, [SetRealism(PRESETS["standard"] | gear), Fail("all_engines")])
        reasons.append(glide_as_told(sim).reason)
    assert sum(reason.startswith("Forced landing") for reason in reasons) >= least_landed, reasons
