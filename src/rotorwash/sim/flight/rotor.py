"""One rotor, of any kind: its loads this tick, and the advance of its inflow and flapping."""

import math
from typing import NamedTuple

from rotorwash.base.kernel import kernel
from rotorwash.base.scalar import at_most, blend, ramp, square, within
from rotorwash.base.vector import Axes, Vec3, cross, dot, into, out_of, vec
from rotorwash.sim.flight import blades
from rotorwash.sim.flight.airframe import Mixing, RotorSlot
from rotorwash.sim.flight.inflow import ground_effect_factor, mass_flow, ring_inflow, wake_beneath
from rotorwash.sim.flight.loads import Flow, Loads, arm_to, velocity_at
from rotorwash.sim.state.aircraft import Aircraft, Controls, RotorState
from rotorwash.sim.world.atmosphere import SEA_LEVEL_K, SEA_LEVEL_SOUND_MPS

_GREATEST_ADVANCE = 0.6
_FLAP_STOP_RAD = 0.45
_RING_GROWTH_S = 0.7
# A stalled retreating blade flaps down, which tips the disc back and toward that side.
_STALL_BLOWBACK = 3.0
_STALL_ROLL = 3.0


class Disc(NamedTuple):
    """A rotor's motion through the air, in its shaft's axes."""

    velocity_mps: Vec3
    rates_radps: Vec3
    speed_radps: float
    tip_mps: float
    advance_right: float
    advance_forward: float
    mu2: float
    edgewise_m2ps2: float
    climb_mps: float
    """Along the normal of the tip-path plane."""
    wash_mps: float
    """From the other rotor."""


class Blades(NamedTuple):
    pitch_rad: float
    tilt_right_rad: float
    tilt_forward_rad: float
    induced_mps: float
    inflow: float
    loading: float
    stall_excess: float


@kernel
def rotor_loads(
    slot: RotorSlot, state: RotorState, aircraft: Aircraft, flow: Flow, other_inflow_mps: float, step_s: float
) -> Loads:
    """All but the torque on its shaft, which waits for the drive's acceleration."""
    shaft = Axes(vec(slot.right), vec(slot.forward), vec(slot.up))
    arm_m = arm_to(flow, slot.hub_m)
    disc = _disc(slot, state, shaft, flow, arm_m, aircraft.rotor_speed, other_inflow_mps)
    blade = _blades(slot, state, aircraft.controls, disc, flow.height_m + dot(flow.sky, arm_m))

    blade_n = state.driven * flow.density * slot.area_m2 * slot.solidity * square(disc.tip_mps)
    thrust_n = blade.loading * blade_n
    sound_mps = SEA_LEVEL_SOUND_MPS * math.sqrt(flow.temperature_k * (1.0 / SEA_LEVEL_K))
    advancing_mach = (disc.tip_mps + math.sqrt(disc.edgewise_m2ps2)) / sound_mps
    drag_n = (
        0.125
        * blade_n
        * blades.blade_drag(slot.profile_drag, blade.loading, blade.stall_excess, advancing_mach)
    )
    # Profile power grows as 1 + 4.65 mu². Drag in the plane of the disc is 3 of that, and torque the rest.
    state.power_w = thrust_n * (blade.induced_mps + disc.climb_mps) + drag_n * disc.tip_mps * (
        1.0 + 1.65 * disc.mu2
    )
    state.thrust_n = thrust_n

    right_rad, forward_rad = state.flap_right_rad, state.flap_forward_rad
    # A tail rotor's wake pushes back on the fin, until speed blows it clear.
    through_mps = state.inflow_mps + disc.climb_mps
    blocked = state.driven * (1.0 - slot.unblocked) * wake_beneath(disc.edgewise_m2ps2, state.inflow_mps)
    useful_n = thrust_n - blocked * 2.0 * flow.density * slot.area_m2 * abs(through_mps) * through_mps
    force_n = out_of(
        shaft,
        Vec3(
            useful_n * right_rad - 3.0 * drag_n * disc.advance_right,
            useful_n * forward_rad - 3.0 * drag_n * disc.advance_forward,
            useful_n * (1.0 - 0.5 * (square(right_rad) + square(forward_rad))),
        ),
    )
    stiffness_nm = slot.hub_stiffness_nm * square(aircraft.rotor_speed)
    hub_nm = (shaft.forward * right_rad - shaft.right * forward_rad) * stiffness_nm

    _advance_flapping(slot, state, disc, blade, flow.density, step_s)
    _advance_inflow(slot, state, disc, flow.density, aircraft.switches.vortex_ring, step_s)
    return Loads(force_n, cross(arm_m, force_n) + hub_nm)


@kernel
def shaft_reaction_nm(slot: RotorSlot, state: RotorState, rotor_speed: float, speeding_up: float) -> Vec3:
    """The airframe feels the torque that it delivers: what the air takes, and what spins the rotor up."""
    torque_nm = (
        state.power_w / (slot.speed_radps * rotor_speed) + slot.inertia_kgm2 * slot.speed_radps * speeding_up
    )
    return vec(slot.up) * (-slot.spin * torque_nm)


@kernel
def _disc(
    slot: RotorSlot,
    state: RotorState,
    shaft: Axes,
    flow: Flow,
    arm_m: Vec3,
    rotor_speed: float,
    other_inflow_mps: float,
) -> Disc:
    right, forward, up = into(shaft, velocity_at(flow, arm_m))
    edgewise_m2ps2 = square(right) + square(forward)
    blown = forward / math.sqrt(edgewise_m2ps2 + square(other_inflow_mps) + 1e-6)
    wash = blend(slot.wash_hovering, slot.wash_forward if blown > 0.0 else slot.wash_backward, square(blown))
    rates_radps = into(shaft, flow.rates_radps)
    # The governor holds the speed against the airframe, so the airframe's own turning adds to it.
    speed_radps = (
        slot.speed_radps
        * rotor_speed
        * (1.0 + within(slot.spin * rates_radps.z * (1.0 / slot.speed_radps), 0.2))
    )
    tip_mps = speed_radps * slot.radius_m
    advance_right = within(right * (1.0 / tip_mps), _GREATEST_ADVANCE)
    advance_forward = within(forward * (1.0 / tip_mps), _GREATEST_ADVANCE)
    return Disc(
        Vec3(right, forward, up),
        rates_radps,
        speed_radps,
        tip_mps,
        advance_right,
        advance_forward,
        square(advance_right) + square(advance_forward),
        edgewise_m2ps2,
        up + right * state.flap_right_rad + forward * state.flap_forward_rad,
        wash * other_inflow_mps,
    )


@kernel
def _mixed(mixing: Mixing, controls: Controls) -> float:
    lever_rad = mixing.rest_rad + mixing.collective_rad * controls.collective
    stick_rad = mixing.forward_rad * controls.cyclic_forward + mixing.right_rad * controls.cyclic_right
    return lever_rad + stick_rad + mixing.pedal_rad * controls.pedal_right


@kernel
def _blades(
    slot: RotorSlot, state: RotorState, controls: Controls, disc: Disc, hub_height_m: float
) -> Blades:
    # In autorotation more pitch takes less torque, so yaw by differential torque would work backward.
    lever_rad = slot.pitch.rest_rad + slot.pitch.collective_rad * controls.collective
    sense = within(lever_rad * slot.reverser_per_rad - 1.0, 1.0)
    pitch_rad = (
        _mixed(slot.pitch, controls)
        + slot.reverser * (sense - 1.0) * slot.pitch.pedal_rad * controls.pedal_right
    )
    right_rad, forward_rad = _mixed(slot.tilt_right, controls), _mixed(slot.tilt_forward, controls)
    forward_rad += slot.speed_tilt_rad * ramp(
        disc.velocity_mps.y, slot.speed_tilt_from_mps, slot.speed_tilt_at_mps
    )
    ideal_mps = state.inflow_mps + disc.wash_mps
    cushion = slot.lifts * wake_beneath(disc.edgewise_m2ps2, ideal_mps)
    ground = blend(1.0, ground_effect_factor(hub_height_m, 2.0 * slot.radius_m), cushion)
    induced_mps = (blades.induced_losses(slot.induced_factor, disc.mu2) * ideal_mps + state.ring_mps) * ground
    climb_mps = dot(disc.velocity_mps, Vec3(right_rad, forward_rad, 1.0))
    inflow = (induced_mps + climb_mps) * (1.0 / disc.tip_mps)
    unstalled = blades.unstalled_loading(slot.lift_slope, pitch_rad, slot.twist_rad, disc.mu2, inflow)
    onset = blades.stall_onset(slot.stall_loading, disc.mu2)
    excess = blades.loading_past_stall(unstalled, onset)
    loading = math.copysign(at_most(abs(unstalled), onset) + excess, unstalled)
    state.stall = abs(loading) / onset
    return Blades(pitch_rad, right_rad, forward_rad, induced_mps, inflow, loading, excess)


@kernel
def _advance_flapping(
    slot: RotorSlot, state: RotorState, disc: Disc, blade: Blades, density: float, step_s: float
) -> None:
    """The tip-path plane as a first-order lag (Heffley and Mnich), with gyroscopic cross-coupling."""
    lock = slot.lock_per_density * density
    per_tip = 1.0 / disc.tip_mps
    coning = within(blades.coning_rad(lock, blade.pitch_rad, slot.twist_rad, disc.mu2, blade.inflow), 0.3)
    induced, through = blade.induced_mps * per_tip, (blade.induced_mps + disc.climb_mps) * per_tip
    stall = blade.stall_excess
    back = blades.blowback(blade.pitch_rad, disc.mu2, blade.inflow) + _STALL_BLOWBACK * stall
    aside = slot.spin * (blades.sideways_flap(coning, disc.mu2, induced, through) - _STALL_ROLL * stall)
    gyroscopic_s = slot.spin * slot.radius_m * per_tip
    pitch_radps, roll_radps = disc.rates_radps.x, disc.rates_radps.y
    right_rad = blade.tilt_right_rad - back * disc.advance_right + aside * disc.advance_forward
    forward_rad = blade.tilt_forward_rad - back * disc.advance_forward - aside * disc.advance_right
    right_rad -= gyroscopic_s * pitch_radps
    forward_rad -= gyroscopic_s * roll_radps

    # The disc stays behind while the shaft turns. The step is implicit, because a tail rotor's lag is short.
    catch_up = step_s * lock * disc.speed_radps * (1.0 / 16.0)
    scale = 1.0 / (1.0 + catch_up)
    right_rad = (state.flap_right_rad + catch_up * right_rad - step_s * roll_radps) * scale
    forward_rad = (state.flap_forward_rad + catch_up * forward_rad + step_s * pitch_radps) * scale
    state.flap_right_rad = within(right_rad, _FLAP_STOP_RAD)
    state.flap_forward_rad = within(forward_rad, _FLAP_STOP_RAD)


@kernel
def _advance_inflow(
    slot: RotorSlot, state: RotorState, disc: Disc, density: float, rings: float, step_s: float
) -> None:
    """Thrust accelerates the air at the disc until momentum carries it away (Pitt and Peters, 1981)."""
    hover_m2ps2 = state.thrust_n / (2.0 * density * slot.area_m2)
    hover_mps = math.copysign(slot.shared_wake * math.sqrt(abs(hover_m2ps2)) + 1e-3, hover_m2ps2)
    per_hover = 1.0 / hover_mps
    edgewise_squared = disc.edgewise_m2ps2 * square(per_hover)
    through = (disc.climb_mps + disc.wash_mps + state.inflow_mps) * per_hover
    flow_mps = abs(hover_mps) * mass_flow(edgewise_squared, through)
    apparent_m = 4.0 / (3.0 * math.pi) * slot.radius_m
    # More inflow means less thrust and more momentum. Counting on both keeps a small rotor's step stable.
    stiffness_mps = (
        0.125 * slot.lift_slope * slot.solidity * slot.induced_factor * disc.tip_mps + 2.0 * flow_mps
    )
    state.inflow_mps += (
        step_s * (hover_m2ps2 - flow_mps * state.inflow_mps) / (apparent_m + step_s * stiffness_mps)
    )
    ring_mps = rings * slot.lifts * hover_mps * ring_inflow(edgewise_squared, -disc.climb_mps * per_hover)
    state.ring_mps += (ring_mps - state.ring_mps) * (step_s * (1.0 / _RING_GROWTH_S))
