"""An AI crew's gunner, who sends the same commands as a player."""

from rotorwash.base.units import TICK_S
from rotorwash.protocol.battle import Gate
from rotorwash.protocol.combat import Fire, SelectTarget, SelectWeapon
from rotorwash.protocol.commands import Command
from rotorwash.sim.ai.foes import Foe
from rotorwash.sim.ai.seat import Seat
from rotorwash.sim.ai.weaponry import Choice, choose_weapon, kind_of
from rotorwash.sim.combat.commands import gate_for
from rotorwash.sim.combat.gate import is_line_of_fire_fouled
from rotorwash.sim.combat.perception import IN_SIGHT_S
from rotorwash.sim.state.tactics import Engagement

_STRETCH = 1.25
_PASSING_TARGETS = 3
# Faster than this, the ground that it follows would break a missile's line of sight.
_STEADY_MPS = 25.0
# Rounds take time to arrive, and a gunner waits to see them do so.
_WATCHES_S = {"gun": 2.0, "rocket": 2.5, "missile": 6.0}


def in_passing(seat: Seat, foes: list[Foe], aboard: dict[int, int]) -> tuple[Foe, Choice] | None:
    """A target that a gun can take on as things stand."""
    weapons = seat.model.cast.weapons
    guns = {weapon: rounds for weapon, rounds in aboard.items() if kind_of(weapons[weapon]) == "gun"}
    reach_m = max((weapons[each].weapon.effective_range_m for each in guns), default=0.0)
    for foe in [each for each in foes if each.range_m < reach_m and each.age_s < IN_SIGHT_S][
        :_PASSING_TARGETS
    ]:
        choice = choose_weapon(seat, guns, foe.entity, 0.0)
        if choice and foe.range_m < _STRETCH * choice.range_m:
            return foe, choice
    return None


def work_weapons(seat: Seat, own: Engagement, foe: Foe, choice: Choice) -> list[Command]:
    index, actor = seat.aircraft, seat.state.battle.actors[seat.aircraft]
    chain, trigger = seat.model.cast.weapons[choice.weapon], actor.trigger
    if trigger.guiding >= 0 and trigger.guiding != foe.entity:
        # Its missile is guided only while the sight stays where it is.
        return []
    if (actor.sight.target, trigger.weapon) != (foe.entity, choice.weapon):
        return [SelectTarget(foe.entity, aircraft=index), SelectWeapon(chain.id, aircraft=index)]
    since_s = seat.state.tick * TICK_S - trigger.fired_s
    if (
        not actor.sight.bands
        or foe.range_m > _STRETCH * choice.range_m
        or since_s < _WATCHES_S[kind_of(chain)]
    ):
        return []
    if chain.guidance and not _may_launch(seat, own, foe, chain.guidance.line_of_sight == "shooter"):
        return []
    is_ready = gate_for(seat.model, seat.state, index, choice.weapon) == Gate.READY
    is_clear = is_ready and not is_line_of_fire_fouled(seat.model.forces.arsenal, seat.state.battle, index)
    return [Fire(aircraft=index)] * is_clear


def _may_launch(seat: Seat, own: Engagement, foe: Foe, must_watch: bool) -> bool:
    """It must be able to keep the target in sight, and no friend's missile may be on its way there."""
    actors, flyers = seat.state.battle.actors, seat.model.cast.flyers
    friends = (index for index, flyer in enumerate(flyers) if flyer.side == seat.flyer.side)
    is_slowing = own.stage == "moving" and seat.now.ground_speed_mps < _STEADY_MPS and not own.is_covered
    is_slowing &= seat.now.z_m > own.pop_m
    is_steady = own.stage in ("popping", "running") or (is_slowing and seat.range_m(own.point_m) < 300.0)
    return (is_steady or not must_watch) and all(
        actors[each].trigger.guiding != foe.entity for each in friends
    )
