"""How an AI crew fights: it saves itself first, then attacks, and its leader then seeks the objectives."""

from rotorwash.base.units import TICK_S, TICKS_PER_SECOND
from rotorwash.content.missions.terms import CARRYING
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.combat import Dispense
from rotorwash.protocol.commands import Command
from rotorwash.protocol.messages import PLAYER
from rotorwash.sim.ai import goals
from rotorwash.sim.ai.attack import attack, break_away, disengage, enter, see_it_home
from rotorwash.sim.ai.foes import Foe, foes_of
from rotorwash.sim.ai.going_home import bases, break_off
from rotorwash.sim.ai.gunner import in_passing, work_weapons
from rotorwash.sim.ai.leading import carry_on, cover_the_leader, lead_on
from rotorwash.sim.ai.seat import THOUGHT_TICKS, Seat
from rotorwash.sim.ai.skirting import skirt
from rotorwash.sim.ai.targeting import AIR_DEFENCE_M, choose_target, keep_off_m, lacks_the_means
from rotorwash.sim.ai.weaponry import Choice, can_hurt, choose_weapon, rounds_aboard
from rotorwash.sim.combat import status
from rotorwash.sim.combat.commands import can_dispense
from rotorwash.sim.combat.watch import may_fire
from rotorwash.sim.external.step import has_any_to_carry
from rotorwash.sim.model import Model
from rotorwash.sim.state.external import NOTHING
from rotorwash.sim.state.helms import Goal
from rotorwash.sim.state.state import State
from rotorwash.sim.state.tactics import Engagement, Tactics

_DODGES_S, _DODGING_M, _DUCKS_M = 6.0, 8.0, 30.0
# A crew that is warned of a missile is quicker than one that comes on a target.
_ALERT = 0.3
# It sees its own missile home if that has no longer than this to fly.
_SEES_IT_HOME_S = 4.0
# So long under a radar that it cannot find, it does not wait for the shot.
_STALKED_S = 2.5
_FREE_DUTIES = ("route", "patrol", "guard", "formation", "hold")


def new_tactics(model: Model) -> Tactics:
    return Tactics([Engagement() for _ in model.cast.flyers])


def give_up_the_lead(state: State) -> None:
    """Of the player's aircraft, which is then as one that a person has flown all along."""
    state.crews.tactics.leads = state.crews.roster.crews[PLAYER].is_fighting = False
    state.crews.tactics.engagements[PLAYER] = Engagement()


def fight(seat: Seat, duty_goal: Goal) -> tuple[Goal, list[Command]]:
    """At each of an AI pilot's decisions: the goal to fly, its task's unless there is fighting to do."""
    tactics, crew = seat.state.crews.tactics, seat.crew
    own, is_leader = tactics.engagements[seat.aircraft], seat.aircraft == PLAYER
    crew.is_fighting = False
    if is_leader and not tactics.leads:
        return duty_goal, []
    foes = [] if seat.model.forces.at_peace else foes_of(seat)
    goal, commands = (None, []) if seat.model.forces.at_peace else _fight(seat, own, foes)
    if goal is None and is_leader and crew.need is None and crew.task.duty not in CARRYING:
        goal = lead_on(seat)
    elif goal is None and seat.flyer.role == "wingman":
        goal = carry_on(seat) if seat.has_leader_withdrawn else cover_the_leader(seat)
    crew.is_fighting = goal is not None
    may_skirt = (
        foes and tactics.uses_cover and (own.stage != "running" or own.target < len(seat.state.aircraft))
    )
    return skirt(seat, goal or duty_goal, foes) if may_skirt else goal or duty_goal, commands


def _fight(seat: Seat, own: Engagement, foes: list[Foe]) -> tuple[Goal | None, list[Command]]:
    actor, task = seat.state.battle.actors[seat.aircraft], seat.crew.task
    is_free = task.duty == "attack" or may_fire(actor, seat.state.tick * TICK_S)
    foes = foes if is_free and seat.flyer.profile.stores else []
    aboard = rounds_aboard(seat) if foes else {}
    is_in_danger = actor.danger.level > 0
    commands = _decoys(seat) if is_in_danger else []
    if (is_in_danger or own.dodging_until_tick) and (goal := _dodge(seat, own)):
        target = _keep_on(seat, own, foes, aboard) if aboard else None
        return goal, commands + (work_weapons(seat, own, *target) if target else [])

    target = None
    is_at_liberty = task.duty == "attack" or (
        task.duty in _FREE_DUTIES and not task.is_owed and not _is_laden(seat)
    )
    # It thinks again about its target at every fourth thought, and never while it guides a missile.
    is_guiding = actor.trigger.guiding >= 0
    is_settled = is_guiding or (seat.state.tick // THOUGHT_TICKS) % 4 != 0
    if aboard and is_at_liberty and seat.crew.need is None and not _is_left_parked(seat):
        target = _keep_on(seat, own, foes, aboard) if is_settled else None
        if not target and not is_guiding and not (is_settled and own.stage == "idle"):
            target = choose_target(seat, foes, aboard)
            if not target and task.duty == "attack" and not can_hurt(seat, task.target):
                seat.give_up(task, "Nothing aboard can hurt that")
    goal = None
    if target:
        goal = attack(seat, own, foes, *target)
        if not goal and task.duty == "attack":
            seat.give_up(task, "I can't get a shot at that")
    elif is_guiding and own.stage in ("moving", "popping", "running"):
        goal = see_it_home(seat, own)
    else:
        disengage(own)
        if not is_settled and seat.crew.need is None and bases(seat) and lacks_the_means(seat, foes, aboard):
            break_off(seat, "ammunition", min(bases(seat), key=seat.range_m))
    if aboard and (own.stage in ("idle", "breaking") or not actor.sight.bands):
        target = (own.stage != "popping" and in_passing(seat, foes, aboard)) or target
    return goal, commands + (work_weapons(seat, own, *target) if target else [])


def _is_laden(seat: Seat) -> bool:
    """With a load or passengers it does not go looking for a fight."""
    return has_any_to_carry(seat.state) and (seat.deck.load != NOTHING or bool(seat.deck.passengers))


def _is_left_parked(seat: Seat) -> bool:
    """A wingman does not go to war before its leader has left the ground."""
    return bool(seat.now.on_ground and seat.crew.task.duty in ("formation", "hold"))


def _keep_on(
    seat: Seat, own: Engagement, foes: list[Foe], aboard: dict[int, int]
) -> tuple[Foe, Choice] | None:
    foe = next((each for each in foes if each.entity == own.target), None)
    if not foe or own.weapon not in aboard:
        return None
    choice = choose_weapon(seat, {own.weapon: aboard[own.weapon]}, foe.entity, keep_off_m(foes, foe))
    return (foe, choice) if choice else None


def _decoys(seat: Seat) -> list[Command]:
    actor = seat.state.battle.actors[seat.aircraft]
    if actor.danger.level != ThreatLevel.MISSILE:
        return []
    reaction_s = _ALERT * seat.model.forces.arsenal.skills[actor.policy.skill].reaction_s
    has_reacted = seat.state.tick * TICK_S - actor.danger.began_s >= reaction_s
    return [Dispense(aircraft=seat.aircraft)] * bool(
        has_reacted and can_dispense(seat.model, seat.state, seat.aircraft)
    )


def _dodge(seat: Seat, own: Engagement) -> Goal | None:
    """Under fire it sinks behind its post's cover, or else turns away at treetop height."""
    actor, tick = seat.state.battle.actors[seat.aircraft], seat.state.tick
    danger, trigger = actor.danger, actor.trigger
    is_committed = 0.0 < trigger.guiding_s < _SEES_IT_HOME_S or _is_pressing_on(seat, own)
    is_stalked = danger.level and seat.state.tick * TICK_S - danger.began_s > _STALKED_S
    is_stalked = is_stalked and not status.is_known(seat.state, seat.flyer.side, danger.entity)
    if (danger.level >= ThreatLevel.FIRING or is_stalked) and not is_committed and not seat.now.on_ground:
        if own.stage in ("popping", "hiding") and own.is_covered and own.pop_m - own.hide_m > _DODGING_M:
            if own.stage == "popping":
                enter(seat, own, "hiding")
            elif tick - own.since_tick > 2.0 * _DODGES_S * TICKS_PER_SECOND:
                break_away(seat, own, status.position_of(seat.state, danger.entity)[:2], 0.0)
        elif tick >= own.dodging_until_tick or own.stage != "breaking":
            # The warning gives the bearing, which is all that this uses.
            own.spoilt_m = [*own.spoilt_m[-3:], seat.here]
            break_away(seat, own, status.position_of(seat.state, danger.entity)[:2], 0.0)
        own.dodging_until_tick = tick + int(_DODGES_S * TICKS_PER_SECOND)
    if tick >= own.dodging_until_tick:
        if own.dodging_until_tick and own.stage == "breaking" and not seat.is_weak:
            own.stage = "idle"
        own.dodging_until_tick = 0
        return None
    if own.stage == "hiding":
        # Aiming below its cover, it drops as fast and as far as the treetops allow.
        return goals.hover_at(own.point_m, own.hide_m - _DUCKS_M, seat.now.heading_rad)
    return goals.fly_through(own.point_m, height_m=_DODGING_M)


def _is_pressing_on(seat: Seat, own: Engagement) -> bool:
    """Gunfire does not turn back one that is on its way home, or in a gunfight that it has chosen."""
    actor = seat.state.battle.actors[seat.aircraft]
    if not seat.state.crews.tactics.uses_cover:
        return True
    is_duel = own.target == actor.danger.entity and own.stage in ("popping", "running") and actor.sight.bands
    # With its work in hand, a crew sits out a machine gun too.
    light_m = AIR_DEFENCE_M if seat.crew.task.stage == "working" else 1000.0
    is_light = seat.model.forces.air_reach_m[actor.danger.entity] < light_m
    return actor.danger.level == ThreatLevel.FIRING and bool(is_duel or is_light or seat.crew.need)
