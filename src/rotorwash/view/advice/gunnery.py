"""Why the chosen weapon cannot fire and what to do about it, and the prompts of a first shoot."""

import math

from rotorwash.base.units import DEGREE, KNOT
from rotorwash.content.missions.cast import Side
from rotorwash.content.techref.chain import Chain
from rotorwash.protocol.battle import Gate, ThreatLevel
from rotorwash.protocol.messages import PLAYER
from rotorwash.readings import Units
from rotorwash.view.advice.cautions import Alert
from rotorwash.view.advice.miss import miss_of
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, SETTING, WARNING
from rotorwash.view.knowledge import Knowledge, is_gun, reach_m

_KILLS_TO_LEARN = 3
_STEADY_MPS = 30 * KNOT
_ON_THE_NOSE_RAD = 2 * DEGREE
_CORRECTIONS = {"high": "lower the nose", "low": "raise the nose", "left": "turn right", "right": "turn left"}
_PLAIN = {
    Gate.EMPTY: Alert("EMPTY", "{next_weapon} takes the next weapon", CAUTION),
    Gate.DAMAGED: Alert("DAMAGED", "this weapon cannot fire: try another with {next_weapon}", WARNING),
    Gate.NO_LINE_OF_SIGHT: Alert("MASKED", "climb or move until the gunner sees it", CAUTION),
    Gate.NO_SENSOR: Alert("CANNOT MAKE IT OUT", "close in, or take another weapon", CAUTION),
    Gate.ACQUIRING: Alert("LOCKING", "hold it in sight", SETTING),
    Gate.RELOADING: Alert("RELOADING", "wait a moment", MUTED),
}


def gate_alert(known: Knowledge, units: Units) -> Alert | None:
    """None with nothing to fire, or with nothing to fire at."""
    own, chain, target = known.gunnery, known.weapon, known.target
    if own.guiding_s > 0.0:
        return Alert("KEEP IT IN SIGHT", f"{math.ceil(own.guiding_s)} s to impact", CAUTION)
    if not chain or not known.now.alive or own.gate == Gate.UNARMED:
        return None
    if own.gate == Gate.EMPTY and not any(known.ammunition().values()):
        return Alert("EMPTY", "no ammunition is left", CAUTION)
    if not target and own.gate in (Gate.READY, Gate.NO_TARGET):
        if known.has_found_hostiles():
            return Alert("NO TARGET", "{previous_target}{next_target} pick one", MUTED)
        return Alert("NO TARGET", "no enemy has been found", MUTED) if own.gate == Gate.NO_TARGET else None
    if own.gate in _PLAIN or not target:
        return _PLAIN.get(Gate(own.gate))
    if target.destroyed:
        return Alert("DESTROYED", "{next_target} takes the next target", MUTED)
    if target.side is not Side.ENEMY:
        return Alert("NOT AN ENEMY", "{next_target} takes the next target", WARNING)
    match own.gate:
        case Gate.TOO_NEAR:
            return Alert("TOO NEAR", f"back off beyond {units.distance(chain.weapon.least_range_m)}", CAUTION)
        case Gate.TOO_FAR:
            return Alert("TOO FAR", f"close to {units.distance(reach_m(chain))}", CAUTION)
        case Gate.OUT_OF_ARC:
            return Alert("OUT OF ARC", _turn(known, chain), CAUTION)
        case Gate.READY:
            return _ready(known, chain, units)
    return Alert("WRONG WEAPON", "it cannot be guided to this: {next_weapon} takes another", CAUTION)


def _ready(known: Knowledge, chain: Chain, units: Units) -> Alert:
    """An unguided weapon fires wherever it points, so this also says when that would be a waste."""
    if chain.guidance:
        return Alert("LOCKED", "{fire} launches", MOTION)
    if known.gunnery.range_m > reach_m(chain):
        return Alert("LONG SHOT", f"close to {units.distance(reach_m(chain))}", CAUTION)
    if not known.gunnery.target_in_sight:
        return _PLAIN[Gate.NO_LINE_OF_SIGHT]
    if miss := miss_of(known):
        if miss.way == "short":
            by = units.height._replace(step=10).text(miss.by_m)
            return Alert("FALLS SHORT", f"by {by}: climb, or raise the nose", CAUTION)
        return Alert("OFF TARGET", _CORRECTIONS[miss.way], CAUTION)
    return Alert("READY", "hold {fire}" if is_gun(chain) else "on target: {fire} fires", MOTION)


def _turn(known: Knowledge, chain: Chain) -> str:
    assert known.target
    off_rad = known.off_the_nose_rad(known.target.place_m)
    stores = known.cast.flyers[PLAYER].profile.stores
    turns_rad = [off_rad - store.facing_rad for store in stores if store.chain.id == chain.id]
    turn_rad = min(turns_rad, key=abs, default=off_rad)
    if abs(turn_rad) > max(0.9 * chain.launcher.traverse_rad, _ON_THE_NOSE_RAD):
        return f"turn {'right' if turn_rad > 0.0 else 'left'}"
    _, _, rise_m = known.target.place_m - known.here_m
    is_above = math.asin(max(-1.0, min(1.0, rise_m / max(known.gunnery.range_m, 1.0)))) > known.now.pitch_rad
    return "raise the nose, or climb" if is_above else "lower the nose, or come down"


def lesson(known: Knowledge) -> str:
    """The next step of a shoot, until the player has made a few kills."""
    chain, now = known.weapon, known.now
    if not chain or not now.alive or now.on_ground or known.own(PLAYER).kills >= _KILLS_TO_LEARN:
        return ""
    own, target = known.gunnery, known.target
    if own.guiding_s > 0.0:
        return "Stay up until it strikes. Then get down behind cover"
    if known.threats and known.threats[0].level >= ThreatLevel.FIRING:
        return "They have your range: get down behind cover with {lever_down}"
    if not target or not target.is_hostile:
        is_found = known.has_found_hostiles(in_sight=True)
        return "The gunner has found the enemy: {next_target} puts the sight on one" if is_found else ""
    if own.range_m > reach_m(chain):
        others = (known.cast.weapons[weapon] for weapon, left in known.ammunition().items() if left)
        is_reached = any(reach_m(each) > own.range_m for each in others)
        return "Another weapon reaches it: choose with {previous_weapon}{next_weapon}" if is_reached else ""
    if now.ground_speed_mps > _STEADY_MPS and not now.auto_hover and not now.autopilot:
        return "Stop and shoot: {auto_hover} holds a hover while you work the weapons"
    if own.gate == Gate.NO_LINE_OF_SIGHT:
        return "Unmask: climb with {lever_up} until the box turns solid"
    if abs(known.off_the_nose_rad(target.place_m)) > max(chain.launcher.traverse_rad, _ON_THE_NOSE_RAD):
        return "Turn towards the box with {yaw_left}{yaw_right}"
    if chain.guidance:
        return "When the ring is green, {fire} launches. {sensor} is the gunner's view"
    if is_gun(chain):
        return "The gunner aims: hold {fire} for a burst. {previous_weapon}{next_weapon} change weapon"
    return "Rockets go where the nose points: when the ring on the box is green, {fire}"
