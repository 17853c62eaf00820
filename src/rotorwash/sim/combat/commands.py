"""Checks and applies the commands of combat. The player's and the AI crews' come here alike."""

from rotorwash.base.errors import quoted, suggestion
from rotorwash.base.tables import as_array
from rotorwash.base.trig import PI, bearing, hypot, wrap_angle
from rotorwash.base.units import TICK_S
from rotorwash.base.vector import Vec3, axes_of, out_of, quat, unit
from rotorwash.protocol import combat as asked
from rotorwash.protocol.battle import Gate, Gunner, RoundKind
from rotorwash.protocol.combat import CombatCommand, StoresChanged
from rotorwash.protocol.events import Event, Refused
from rotorwash.protocol.orders import Radio
from rotorwash.sim.combat import stores
from rotorwash.sim.combat.door_guns import stand_down
from rotorwash.sim.combat.firing import launch
from rotorwash.sim.combat.gate import is_turret, read_gate
from rotorwash.sim.combat.perception import IN_SIGHT_S
from rotorwash.sim.combat.status import fair_game, is_alive, is_known, last_known, position_of, set_rules
from rotorwash.sim.model import Model
from rotorwash.sim.state.state import State

_REASONS = {
    Gate.UNARMED: "the aircraft is unarmed",
    Gate.EMPTY: "no rounds are left",
    Gate.DAMAGED: "damage has put this weapon out of action",
    Gate.NO_TARGET: "no target is chosen",
    Gate.WRONG_TARGET: "it cannot be guided to this target",
    Gate.NO_LINE_OF_SIGHT: "there is no line of sight to the target",
    Gate.NO_SENSOR: "no sensor that it needs has the target",
    Gate.TOO_NEAR: "the target is too near",
    Gate.TOO_FAR: "the target is out of range",
    Gate.OUT_OF_ARC: "the target is outside its arc",
    Gate.ACQUIRING: "the sensor is still acquiring the target",
    Gate.RELOADING: "the last missile is not yet clear",
}
_DOORS = "the door guns are fired by their own gunners"
_ALWAYS_REFUSED = (Gate.UNARMED, Gate.EMPTY, Gate.DAMAGED)


def command_combat(model: Model, state: State, command: CombatCommand) -> list[Event]:
    index = command.aircraft
    trigger = state.battle.actors[index].trigger
    if isinstance(command, asked.CeaseFire):
        trigger.keep = 0
        # A burst that has not begun is called off, and one that has is finished.
        if trigger.weapon >= 0 and trigger.left == model.forces.arsenal.weapons[trigger.weapon].burst:
            trigger.left *= trigger.ready_s <= state.tick * TICK_S
        return []
    if not is_alive(state, index):
        return [Refused(state.tick, command, "the aircraft is down")]
    if isinstance(command, asked.SetWeaponsFree):
        return [_set_weapons_free(model, state, command)]
    if isinstance(command, asked.Jettison):
        if gone_kg := stores.jettison(model, state.battle, state.aircraft[index]):
            return [StoresChanged(state.tick, f"Stores jettisoned: {gone_kg:,.0f} kg", index, "jettisoned")]
        return [Refused(state.tick, command, "there is nothing to jettison")]
    reason = _apply(model, state, command)
    return [Refused(state.tick, command, reason)] if reason else []


def _set_weapons_free(model: Model, state: State, command: asked.SetWeaponsFree) -> Event:
    flyer = model.cast.flyers[command.aircraft]
    if not any(0 < each.gunner <= flyer.profile.crew for each in flyer.profile.stores):
        return Refused(state.tick, command, "the aircraft has no door gunners")
    set_rules(state, command.aircraft, "free" if command.free else "hold")
    doors = model.forces.arsenal.traits[command.aircraft].doors
    for gun in state.battle.door_guns[doors.first : doors.end]:
        # At once, and not at the next decision: a burst is broken off.
        if gun.status == Gunner.HOLDING or (gun.status > Gunner.HOLDING and not command.free):
            stand_down(gun, Gunner.WATCHING if command.free else Gunner.HOLDING)
    text = "Door gunners, weapons free." if command.free else "Door gunners, hold fire."
    return Radio(state.tick, command.aircraft, flyer.name, text, "done")


def gate_for(model: Model, state: State, aircraft: int, weapon: int) -> Gate:
    return Gate(read_gate(model.forces.arsenal, state.battle, aircraft, weapon, state.tick * TICK_S))


def _pilots_weapons(model: Model, aircraft: int) -> list[int]:
    """In the order of the pylons."""
    span = model.forces.arsenal.traits[aircraft].mounts
    return list(
        dict.fromkeys(as_array(model.forces.arsenal.hardpoints)["weapon"][span.first : span.end].tolist())
    )


def _apply(model: Model, state: State, command: CombatCommand) -> str:
    """Returns the reason for refusing it, if there is one."""
    index = command.aircraft
    actor, carried = state.battle.actors[index], _pilots_weapons(model, index)
    match command:
        case asked.SelectTarget(target=target):
            is_real = 0 <= target < len(model.cast.entities)
            if target != -1 and not (is_real and is_known(state, model.cast.flyers[index].side, target)):
                return f"entity {target} is not one of your contacts"
            _aim(state, index, target)
        case asked.CycleTarget(step=step):
            if not (targets := _hostiles(model, state, index)):
                return "you have no contacts"
            _aim(state, index, _after(targets, int(actor.sight.target), step))
        case asked.SelectWeapon() | asked.CycleWeapon() | asked.Fire() if not carried:
            return _DOORS if model.cast.flyers[index].profile.stores else _REASONS[Gate.UNARMED]
        case asked.SelectWeapon(weapon=name):
            by_id = {model.cast.weapons[each].id: each for each in carried}
            if name.casefold() not in by_id:
                if any(each.chain.id == name.casefold() for each in model.cast.flyers[index].profile.stores):
                    return _DOORS
                return f"the aircraft does not carry {quoted(name)}{suggestion(name, by_id)}"
            _arm(model, state, index, by_id[name.casefold()])
        case asked.CycleWeapon(step=step):
            _arm(model, state, index, _after(carried, int(actor.trigger.weapon), step))
        case asked.Fire(keep=keep):
            return _pull_trigger(model, state, index, bool(keep))
        case asked.Dispense():
            return _dispense(model, state, index)
    return ""


def _after(choices: list[int], present: int, step: int) -> int:
    if present not in choices:
        return choices[0 if step >= 0 else -1]
    return choices[(choices.index(present) + step) % len(choices)]


def _aim(state: State, index: int, target: int) -> None:
    actor = state.battle.actors[index]
    if target != (sight := actor.sight).target:
        sight.target, sight.bands, sight.masked, sight.held_s = target, 0, 0, 0.0
        actor.trigger.left = actor.trigger.keep = 0


def _arm(model: Model, state: State, index: int, weapon: int) -> None:
    if weapon != (trigger := state.battle.actors[index].trigger).weapon:
        # The pause after a burst stays with the weapon that fired it.
        arsenal, span = model.forces.arsenal, model.forces.arsenal.traits[index].mounts
        for each in range(span.first, span.end):
            if arsenal.hardpoints[each].weapon == trigger.weapon:
                state.battle.mounts[each].ready_s = max(state.battle.mounts[each].ready_s, trigger.ready_s)
        trigger.weapon, trigger.left, trigger.keep = weapon, 0, 0
        trigger.ready_s = min(trigger.ready_s, state.tick * TICK_S)


def _hostiles(model: Model, state: State, index: int) -> list[int]:
    side, entities = model.cast.flyers[index].side, len(model.cast.entities)
    knowledge = as_array(state.battle.knowledge)[side * entities : (side + 1) * entities]
    is_foe = fair_game(model, state, side)
    here_m, heading_rad = position_of(state, index), state.battle.actors[index].heading_rad

    def rank(entity: int) -> tuple[bool, bool, float]:
        apart_m = last_known(state, side, entity) - here_m
        is_behind = abs(wrap_angle(bearing(apart_m.x, apart_m.y) - heading_rad)) > 0.5 * PI
        return (
            state.tick * TICK_S - knowledge["seen_s"][entity] > IN_SIGHT_S,
            is_behind,
            hypot(apart_m.x, apart_m.y),
        )

    return sorted((is_foe & (knowledge["known"] > knowledge["destroyed"])).nonzero()[0].tolist(), key=rank)


def _pull_trigger(model: Model, state: State, index: int, keep: bool) -> str:
    """Only a missile must pass the whole gate. For the rest it is advice, and a pod fires where it points."""
    trigger = state.battle.actors[index].trigger
    weapon = model.forces.arsenal.weapons[trigger.weapon]
    gate = gate_for(model, state, index, int(trigger.weapon))
    is_guided = weapon.kind == RoundKind.MISSILE
    cannot_bear = gate == Gate.OUT_OF_ARC and is_turret(weapon)
    if gate in _ALWAYS_REFUSED or cannot_bear or (is_guided and gate != Gate.READY):
        return f"{model.cast.weapons[trigger.weapon].weapon.label}: {_REASONS[gate]}"
    trigger.left, trigger.keep = trigger.left or weapon.burst, keep and not is_guided
    return ""


def can_dispense(model: Model, state: State, index: int) -> bool:
    return not _why_not_dispense(model, state, index)


def _why_not_dispense(model: Model, state: State, index: int) -> str:
    span, battle = model.forces.arsenal.traits[index].dispensers, state.battle
    loaded = [mount for mount in battle.mounts[span.first : span.end] if mount.rounds]
    if model.forces.at_peace or not loaded:
        return "there are no flares or chaff aboard"
    if battle.tally[0].flying + len(loaded) > len(battle.shots):
        return "the air is full of rounds"
    return "the dispenser is not ready" if all(each.ready_s > state.tick * TICK_S for each in loaded) else ""


def _dispense(model: Model, state: State, index: int) -> str:
    if reason := _why_not_dispense(model, state, index):
        return reason
    arsenal, battle, now_s = model.forces.arsenal, state.battle, state.tick * TICK_S
    span, mounts = arsenal.traits[index].dispensers, battle.mounts
    ready = [
        each for each in range(span.first, span.end) if mounts[each].rounds and mounts[each].ready_s <= now_s
    ]
    for mount in ready:
        side = 1.0 if battle.mounts[mount].rounds % 2 else -1.0
        way = out_of(axes_of(quat(battle.actors[index].attitude)), unit(Vec3(side, -0.4, 0.2)))
        launch(arsenal, battle, state.aircraft, mount, way, 0.0).age_s = 0.0
        battle.mounts[mount].ready_s = now_s + arsenal.weapons[arsenal.hardpoints[mount].weapon].pause_s
    return ""
