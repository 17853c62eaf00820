"""The work panel: the job, the hover guide, the cabin and the load."""

from rotorwash.base.units import GRAVITY_MPS2, KNOT
from rotorwash.protocol.frame import Readout
from rotorwash.protocol.messages import PLAYER
from rotorwash.readings import Units, clock
from rotorwash.view.chore import JOB_NAMES, Chore, worst_left_s
from rotorwash.view.drawing.canvas import Node, cleared, group, move, reveal
from rotorwash.view.drawing.palette import (
    CARGO,
    CAUTION,
    MUTED,
    PANEL,
    SETTING,
    WARNING,
    WHITE,
    Colour,
    flagged,
)
from rotorwash.view.drawing.sketch import Sketch
from rotorwash.view.drawing.text import KeyNames, Label, keyed_line
from rotorwash.view.hud.layout import WORK_WIDTH as WIDTH
from rotorwash.view.hud.working.guidance import HoverGuide
from rotorwash.view.knowledge import Knowledge

_ROW, _HEAD, _MOST_ROWS = 17.0, 28.0, 6
_URGENT_S = 120.0
_SWINGS_BELOW_MPS = 20.0 * KNOT
_Figure = tuple[str, str, Colour]


class WorkPanel:
    """It grows up and to the left from its node."""

    def __init__(self, node: Node, keys: KeyNames) -> None:
        self._node, self._keys = group(node), keys
        self._plate, self._head, self._guide_node = (group(self._node) for _ in range(3))
        self._guide = HoverGuide(self._guide_node)
        self._rows = [
            (
                Label(self._node, (10 - WIDTH, y), 12, "", MUTED, "left"),
                Label(self._node, (-10, y), 14, align="right"),
            )
            for y in (14.0 + _ROW * row for row in range(_MOST_ROWS))
        ]
        self._shown: tuple[str, float, KeyNames] | None = None
        self.height = 0.0
        """It is 0 while the panel is hidden."""

    def update(self, known: Knowledge, chore: Chore | None, units: Units) -> None:
        reveal(self._node, chore)
        if not chore:
            self.height = 0.0
            return
        figures, is_guided = figures_of(known, chore, units), _needs_guiding(chore, known.now)
        for row, (name, value) in enumerate(self._rows):
            title, text, colour = figures[-1 - row] if row < len(figures) else ("", "", WHITE)
            name.set(title)
            value.set(flagged(text, colour), colour)
        foot = _ROW * len(figures) + 6.0
        self.height = foot + HoverGuide.HEIGHT * is_guided + _HEAD
        reveal(self._guide_node, is_guided)
        if is_guided:
            move(self._guide_node, -0.5 * WIDTH, foot + 0.5 * HoverGuide.HEIGHT)
            self._guide.update(chore, known.now, units)
        if self._shown != (shown := (_heading(chore), self.height, dict(self._keys))):
            self._shown = shown
            plate = Sketch().box((-0.5 * WIDTH, 0.5 * self.height), WIDTH, self.height, PANEL, 8)
            plate.attach(cleared(self._plate))
            colour = SETTING if chore.rig.job else WHITE if chore.rig.offer else MUTED
            move(keyed_line(cleared(self._head), shown[0], self._keys, 15, colour)[0], 10 - WIDTH, 0.0)
            jobs, width = keyed_line(self._head, "{jobs} jobs", self._keys, 12, MUTED)
            move(jobs, -10 - width, 0.0)
            move(self._head, 0.0, self.height - 16.0)


def _heading(chore: Chore) -> str:
    if job := chore.rig.job:
        return f"{JOB_NAMES[job].upper()} {{work}} stops"
    if chore.rig.offer == "drop_off":
        # A crew offers this anywhere, however far off the place that the passengers are wanted.
        return "{work} Drop off here"
    return f"{{work}} {JOB_NAMES[chore.rig.offer]}" if chore.rig.offer else "No work here"


def _needs_guiding(chore: Chore, now: Readout) -> bool:
    if now.on_ground:
        return chore.is_hovered
    return bool(chore.spot_m or chore.is_hovered or (chore.load and now.ground_speed_mps < _SWINGS_BELOW_MPS))


def figures_of(known: Knowledge, chore: Chore, units: Units) -> list[_Figure]:
    """Only those that bear on the mission's work."""
    rig, load, work, figures = chore.rig, chore.load, known.frame.work, list[_Figure]()
    cabin = known.cast.flyers[PLAYER].equipment.cabin
    if rig.line:
        figures.append(
            ("CABLE OUT" if rig.line == "hoist" else "ROPE OUT", units.height.text(rig.line_m), WHITE)
        )
    if work.people and (cabin.seats or cabin.litters):
        room = _counted(rig.free_seats, "seat") + (
            f", {_counted(rig.free_litters, 'litter')}" if cabin.litters else ""
        )
        is_full = not (rig.free_seats or rig.free_litters)
        figures.append(
            (f"{rig.passengers} ABOARD", "full" if is_full else f"{room} free", CAUTION if is_full else WHITE)
        )
    if left_s := worst_left_s(known.frame):
        figures.append(
            ("WORST CASUALTY", f"{clock(left_s)} left", WARNING if left_s < _URGENT_S else CAUTION)
        )
    wanted_kg = 0.0
    if load:
        cargo = known.cast.cargo[load.load]
        height = f"{units.height.text(load.agl_m)} up" if load.agl_m else "on the ground"
        harm = f"LOAD, {min(load.damage, 1.0):.0%} HARMED" if load.damage >= 0.005 else "LOAD"
        figures.append((harm, height, CAUTION if load.damage else CARGO))
        pull_kg = load.tension_n / GRAVITY_MPS2
        pull = units.mass._replace(step=5 * units.mass.step).figure(pull_kg) if pull_kg else "slack"
        strain = WARNING if pull_kg > 2.0 * cargo.mass_kg else WHITE
        figures.append(("TENSION", f"{pull} / {units.mass.text(cargo.mass_kg)}", strain))
    elif (rig.job or rig.offer) == "lift":
        for each in (each for each in work.loads if (each.x_m, each.y_m) == chore.spot_m):
            wanted_kg = known.cast.cargo[each.load].mass_kg
            figures.append(("LOAD", units.mass.text(wanted_kg), CARGO))
            break
    margin = units.mass._replace(step=2 * units.mass.step).text(rig.lift_margin_kg)
    return [*figures, ("LIFT MARGIN", margin, WARNING if rig.lift_margin_kg < wanted_kg else WHITE)]


def _counted(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
