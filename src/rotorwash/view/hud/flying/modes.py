"""The quiet words at the sides: who is flying, the hover gate, advisories, the realism and the clock."""

from rotorwash.base.units import KNOT
from rotorwash.protocol.frame import Advisory, HoverUnmet, Readout
from rotorwash.protocol.realism import preset_name
from rotorwash.readings import Units
from rotorwash.view.drawing.canvas import Node, move
from rotorwash.view.drawing.palette import INK, MOTION, MUTED, SETTING, WHITE
from rotorwash.view.hud.messages import Badge

_GATE_BELOW_M, _GATE_BELOW_MPS = 40.0, 15.0 * KNOT
_UNMET = {
    HoverUnmet.TOO_HIGH: "too high",
    HoverUnmet.DRIFTING: "drifting",
    HoverUnmet.CHANGING_HEIGHT: "changing height",
    HoverUnmet.SETTLING: "settling",
}
# A closed throttle is shown among the cautions, with the key that opens it.
_ADVISORIES = {
    Advisory.AUTOROTATION: "Autorotation",
    Advisory.RUNNING_LANDING: "Running landing",
    Advisory.GROUND_EFFECT: "Ground effect",
    Advisory.TRANSLATIONAL_LIFT: "Translational lift",
}


class _Column:
    """Badges that hang from a corner. Those with no words leave no gap."""

    def __init__(self, side: float, *badges: Badge) -> None:
        self._side, self._badges = side, badges
        self._texts: tuple[str, ...] = ()

    def set(self, *texts: str) -> None:
        if texts == self._texts:
            return
        self._texts, y = texts, 0.0
        for badge, text in zip(self._badges, texts, strict=True):
            badge.set(text)
            move(badge.node, 0.5 * self._side * badge.width, y)
            y -= 26.0 if text else 0.0


class Modes:
    def __init__(self, left: Node, right: Node, is_a_lesson: bool) -> None:
        # A lesson sets switches of its own, which are none of the pupil's doing.
        self._custom = "" if is_a_lesson else "custom realism"
        self._left = _Column(
            1.0,
            Badge(left, 14, INK, MOTION),
            Badge(left, 14, MOTION),
            Badge(left, 14, WHITE),
            Badge(left, 13, MUTED),
        )
        self._right = _Column(-1.0, Badge(right, 14), Badge(right, 13, SETTING), Badge(right, 13, MOTION))

    def update(self, now: Readout, units: Units, status: str, has_job: bool = False, aid: str = "") -> None:
        """A job has a gate of its own, which the work panel shows. `aid` names what helps the eyes."""
        has_gate = now.agl_m < _GATE_BELOW_M and now.ground_speed_mps < _GATE_BELOW_MPS
        has_gate = has_gate and not has_job and not now.hover_unmet & HoverUnmet.ON_THE_GROUND.value
        unmet = _listed(_UNMET, now.hover_unmet, ", ") if has_gate else ""
        self._left.set(
            _pilot(now, units),
            "Hover: ready" if has_gate and not unmet else "",
            unmet and f"Hover: {unmet}",
            _listed(_ADVISORIES, now.advisories, " · "),
        )
        realism = preset_name(now.realism) or self._custom
        self._right.set(status, "" if realism == "standard" else realism.upper(), aid)


def _listed(words: dict[HoverUnmet, str] | dict[Advisory, str], flags: int, between: str) -> str:
    """No more than fit beside the prompts."""
    return between.join([text for flag, text in words.items() if flags & flag.value][:2]) if flags else ""


def _pilot(now: Readout, units: Units) -> str:
    if not now.auto_hover:
        return "AUTOPILOT" if now.autopilot else ""
    if not now.torque_available:
        return "AUTO HOVER · gliding"
    if now.hover_height_m > 0.0:
        return f"AUTO HOVER · {units.height.text(now.hover_height_m)}"
    return f"AUTO HOVER · {'landed' if now.on_ground else 'landing'}"
