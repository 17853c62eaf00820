"""Which enemy is worth leaving the task for."""

from collections.abc import Iterator
from math import sqrt

from rotorwash.base.trig import hypot
from rotorwash.content.missions.cast import Flyer
from rotorwash.protocol.messages import NOBODY, PLAYER
from rotorwash.sim.ai.foes import Foe, has_moved_on
from rotorwash.sim.ai.leading import Aims, aims_of
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.weaponry import Choice, choose_weapon, kind_of, when_full
from rotorwash.sim.combat import status

# Rifles and machine guns are kept away from, and not hunted.
AIR_DEFENCE_M = 1500.0
_RECENT_S = 25.0
_GOES_OUT_M, _HUNTS_M = 1500.0, 12_000.0
_LEASH_M = 4500.0
_NEAR_A_WARD_M = 3500.0
_NEARLY_THERE_M = 1300.0
_URGENT_M = 5000.0
_NEAR_A_SITE_M = 400.0
_CONSIDERED = 5
# A target's worth, as the metres that a crew would go further for it.
_ATTACKING_US_M, _THREAT_M, _CLAIMED_M, _SAME_M = 7000.0, 3000.0, -5000.0, 5500.0


def choose_target(seat: Seat, foes: list[Foe], aboard: dict[int, int]) -> tuple[Foe, Choice] | None:
    task, aims = seat.crew.task, aims_of(seat)
    if task.duty == "attack":
        candidates = [foe for foe in foes if foe.entity == task.target]
    else:
        candidates = [foe for _, foe in sorted(_worthwhile(seat, foes, aims, aboard))[:_CONSIDERED]]
    for foe in candidates:
        choice = choose_weapon(seat, aboard, foe.entity, keep_off_m(foes, foe))
        if not choice:
            continue
        # Going in under a defence's guns with less than a missile is only for what must be done.
        is_rash = (
            choice.range_m < foe.reach_m and kind_of(seat.model.cast.weapons[choice.weapon]) != "missile"
        )
        is_air = foe.entity < len(seat.model.cast.flyers)
        if (
            not is_rash
            or is_air
            or foe.entity in aims.quarry
            or task.duty == "attack"
            or foe.reach_m < AIR_DEFENCE_M
        ):
            return foe, choice
    return None


def lacks_the_means(seat: Seat, foes: list[Foe], aboard: dict[int, int]) -> bool:
    """In an AI-led flight: whether only fresh stores would let it hurt what is left of the objectives."""
    cast, tactics = seat.model.cast, seat.state.crews.tactics
    if not (tactics.leads and foes and seat.aircraft in cast.flight):
        return False
    # The leader stays while its wingmen can still do the work.
    if seat.aircraft == PLAYER and any(
        tactics.engagements[each].stage != "idle" for each in cast.flight if status.is_alive(seat.state, each)
    ):
        return False
    quarry = aims_of(seat).quarry
    left = [foe for foe in foes if foe.entity in quarry][:_CONSIDERED]
    if any(choose_weapon(seat, aboard, foe.entity, 0.0) for foe in left):
        return False
    full = when_full(seat, seat.flyer.profile.pilots_stores)
    is_sound = status.damage_of(seat.state, seat.aircraft) < 1.0
    return is_sound and any(choose_weapon(seat, full, foe.entity, 0.0) for foe in left)


def keep_off_m(foes: list[Foe], target: Foe) -> float:
    """How far from the target the known defences reach, about."""
    x_m, y_m, _ = target.place_m
    reaches_m = [
        reach_m - 0.5 * sqrt((x - x_m) * (x - x_m) + (y - y_m) * (y - y_m))
        for _, _, (x, y, _), _, reach_m in foes
        if reach_m
    ]
    return max(reaches_m, default=0.0)


def _worthwhile(
    seat: Seat, foes: list[Foe], aims: Aims, aboard: dict[int, int]
) -> Iterator[tuple[float, Foe]]:
    """Each with its rank, the least first."""
    cast, tactics = seat.model.cast, seat.state.crews.tactics
    own, danger = tactics.engagements[seat.aircraft], seat.state.battle.actors[seat.aircraft].danger
    attacker = danger.entity if danger.level else NOBODY
    claimed = {
        each.target
        for each, flyer in zip(tactics.engagements, cast.flyers, strict=True)
        if flyer.side == seat.flyer.side and each is not own
    }
    within_m = max(cast.weapons[each].weapon.effective_range_m for each in aboard) + _GOES_OUT_M
    is_in_flight, leader = seat.aircraft in cast.flight, seat.state.aircraft[PLAYER].position_m
    is_leaderless = is_in_flight and seat.has_leader_withdrawn
    if is_leaderless or (is_in_flight and tactics.leads and aims.is_urgent):
        within_m = _HUNTS_M if seat.aircraft == PLAYER else within_m + _LEASH_M
    elif seat.flyer.policy.behaviour == "hunt":
        within_m = _HUNTS_M
    is_leashed = is_in_flight and seat.crew.task.duty == "formation" and not is_leaderless
    is_astray = is_leashed and seat.range_m((leader.x, leader.y)) > _LEASH_M
    due = {foe.entity: foe.place_m for foe in foes if foe.entity in aims.quarry and _is_due(seat, foe)}
    prizes = list(due.values())[:3]
    for foe in foes:
        if foe.range_m > within_m or own.shunned.get(foe.entity, 0) > seat.state.tick:
            continue
        if has_moved_on(seat, foe):
            continue
        is_recent, is_defence = (
            foe.age_s < _RECENT_S or foe.entity == own.target,
            foe.reach_m >= AIR_DEFENCE_M,
        )
        is_threat = is_defence and is_recent and aims.is_open and foe.covers(*seat.here, _GOES_OUT_M)
        is_threat |= (
            is_defence and foe.entity >= len(cast.flyers) and any(foe.covers(x, y) for x, y, _ in prizes)
        )
        is_wanted = foe.entity in due if is_in_flight else is_recent or foe.age_s < 120.0
        is_menace = _is_menace(seat, foe, aims)
        is_wanted |= is_menace
        # With a person leading, weapons free means what it says.
        is_wanted |= is_in_flight and not tactics.leads and is_recent
        if (foe.entity == attacker and (aims.is_open or not tactics.leads)) or (
            not is_astray and (is_threat or is_wanted)
        ):
            worth_m = _ATTACKING_US_M * (foe.entity == attacker) + (_THREAT_M + 0.5 * foe.reach_m) * is_threat
            worth_m += _URGENT_M * (is_menace or (foe.entity in due and foe.entity in aims.fleeting))
            yield (
                foe.range_m
                - worth_m
                - _CLAIMED_M * (foe.entity in claimed and foe.entity != own.target)
                - _SAME_M * (foe.entity == own.target),
                foe,
            )


def _is_due(seat: Seat, foe: Foe) -> bool:
    """The route was chosen to reach the objective, so the flight keeps to it as far as its nearest point."""
    leader, (x_m, y_m, _) = seat.readings[PLAYER], foe.place_m
    if seat.aircraft not in seat.model.cast.flight or seat.has_leader_withdrawn:
        return True
    if not seat.state.crews.tactics.leads:
        return False
    engagements, way = seat.state.crews.tactics.engagements, seat.model.plan.route[:-1]
    if leader.waypoint == len(way) or any(
        engagements[each].target == foe.entity for each in seat.model.cast.flight
    ):
        return True
    nearest = min(range(len(way)), key=lambda each: hypot(x_m - way[each].x_m, y_m - way[each].y_m))
    return nearest < leader.waypoint or (
        nearest == leader.waypoint and leader.waypoint_range_m < _NEARLY_THERE_M
    )


def _is_menace(seat: Seat, foe: Foe, aims: Aims) -> bool:
    """To those that the flight protects, or to a place where its transports must work."""
    member, (x_m, y_m, _) = seat.model.cast.entities[foe.entity], foe.place_m
    is_armed = member.profile.stores if isinstance(member, Flyer) else member.weapons
    for ward_x_m, ward_y_m in aims.wards_m if is_armed else ():
        if hypot(ward_x_m - x_m, ward_y_m - y_m) < _NEAR_A_WARD_M:
            return True
    return bool(aims.sites_m) and any(foe.covers(*each, _NEAR_A_SITE_M) for each in aims.sites_m)
