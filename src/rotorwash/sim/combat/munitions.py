"""Fills a row of the arsenal from a weapon's linked records."""

from collections.abc import Iterable, Sequence
from typing import get_args

from rotorwash.base.trig import cos, sin
from rotorwash.content.techref.arms import (
    Band,
    CountermeasureSpec,
    Domain,
    FuzeAction,
    GuidanceSpec,
    OnTargetLoss,
    SeekerSpec,
)
from rotorwash.content.techref.chain import Chain
from rotorwash.protocol.battle import RoundKind, Seeker
from rotorwash.sim.combat.arsenal import NO_FUZE, NO_SEEKER, Guidance, Warhead, Weapon


def bits_of(names: Iterable[str], order: Sequence[str]) -> int:
    return sum({1 << order.index(name) for name in names})


def fit_weapon(row: Weapon, chain: Chain) -> None:
    weapon, launcher, shot = chain.weapon, chain.launcher, chain.round
    row.kind = RoundKind.MISSILE if chain.guidance else RoundKind.ROCKET if shot.motor else RoundKind.BULLET
    row.domains = bits_of(weapon.against, get_args(Domain))
    row.least_m, row.effective_m = weapon.least_range_m, weapon.effective_range_m
    row.burst, row.pause_s, row.interval_s = weapon.burst, weapon.pause_s, 60.0 / launcher.shots_per_minute
    row.dispersion_rad, row.traverse_cosine = launcher.dispersion_rad, cos(launcher.traverse_rad)
    row.lowest_sine, row.highest_sine = sin(launcher.lowest_rad), sin(launcher.highest_rad)
    row.tracer_every, row.capacity, row.round_kg = shot.tracer_every, launcher.rounds, shot.carried_kg
    row.round_drag_m2 = launcher.loaded_drag_area_m2 / launcher.rounds
    flight = row.flight
    flight.launch_mps, flight.drag_m2_per_kg = shot.launch_speed_mps, 0.5 / shot.ballistic_coefficient_kgpm2
    flight.range_m, flight.lifetime_s = shot.range_m, shot.lifetime_s
    if shot.motor:
        flight.burn_s, flight.thrust_mps2 = shot.motor.burn_s, shot.motor.acceleration_mps2
    _fit_warhead(row.warhead, chain)
    row.guidance.seeker = NO_SEEKER
    if chain.guidance and chain.seeker:
        _fit_guidance(row.guidance, chain.guidance, chain.seeker)


def fit_decoy(row: Weapon, spec: CountermeasureSpec) -> None:
    row.kind = RoundKind.FLARE if spec.decoys == "infrared" else RoundKind.CHAFF
    row.guidance.seeker, row.warhead.fuze = Seeker[spec.decoys.upper()], NO_FUZE
    row.pause_s, row.round_kg = spec.pause_s, spec.carried_kg
    flight = row.flight
    flight.launch_mps, flight.drag_m2_per_kg = spec.launch_speed_mps, 0.5 / spec.ballistic_coefficient_kgpm2
    flight.range_m, flight.lifetime_s = 1e9, spec.lifetime_s


def _fit_warhead(row: Warhead, chain: Chain) -> None:
    warhead, fuze = chain.warhead, chain.fuze
    row.damage, row.incendiary, row.fuze = warhead.damage, warhead.incendiary, NO_FUZE
    if warhead.blast:
        row.blast, row.blast_radius_m = warhead.blast.damage, warhead.blast.radius_m
    if warhead.fragments:
        row.fragments, row.fragment_radius_m = warhead.fragments.damage, warhead.fragments.radius_m
    if fuze:
        row.fuze, row.arming_m = get_args(FuzeAction).index(fuze.action), fuze.arming_m
        row.delay_s, row.proximity_m = fuze.delay_s * (fuze.action == "delay"), fuze.proximity_m
        row.unarmed, row.foliage_m = fuze.unarmed, fuze.foliage_m


def _fit_guidance(row: Guidance, spec: GuidanceSpec, seeker: SeekerSpec) -> None:
    row.seeker = Seeker[seeker.kind.upper()]
    row.field_cosine = cos(seeker.field_rad)
    row.decoyed = seeker.decoyed
    row.rides_the_line, row.turn_mps2 = spec.law == "line_of_sight", spec.turn_mps2
    row.bands, row.acquisition_s = bits_of(spec.sensors, get_args(Band)), spec.acquisition_s
    row.needs_shooter, row.on_loss = (
        spec.line_of_sight == "shooter",
        get_args(OnTargetLoss).index(spec.on_target_loss),
    )
    row.navigation_gain, row.launch_rise = spec.navigation_gain, spec.launch_rise
    row.gathering_s, row.memory_s = spec.gathering_s, spec.memory_s
    if spec.terminal.approach == "dive":
        row.loft = sin(spec.terminal.loft_rad) / cos(spec.terminal.loft_rad)
        row.terminal_m = spec.terminal.range_m
