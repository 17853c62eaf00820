"""That nothing hangs: every order is answered for, and a sortie that the AI leads goes on or ends."""

from collections.abc import Iterator

from rotorwash import Simulation
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.protocol.combat import ComponentDamaged, Destroyed
from rotorwash.protocol.events import Event, WaypointReached
from rotorwash.protocol.objectives import ObjectiveChanged
from rotorwash.protocol.orders import Radio
from rotorwash.protocol.work import Alighted, Boarded, Found, LoadHooked, LoadReleased
from rotorwash.sim.state.pilot import AUTOPILOT

LONGEST_ORDER_S = 900
"""Beyond the time that its points take to fly through."""
LONGEST_LULL_S = 600
_SLOWEST_MPS = 15.0
_HEADWAY = (
    WaypointReached
    | ComponentDamaged
    | Destroyed
    | ObjectiveChanged
    | Found
    | Boarded
    | Alighted
    | LoadHooked
    | LoadReleased
)


class Orders:
    """A crew that takes up a task reports it done or given up, unless it is given another."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._due_s: dict[int, float] = {}

    def hear(self, event: Event) -> None:
        if not isinstance(event, Radio) or event.speaker < 0:
            return
        crew = self._sim._state.crews.roster.crews[event.speaker]
        task = crew.errand or crew.task
        if event.kind == "acknowledged" and task.is_owed:
            across_m = 2.0 * max(self._sim.scenario.theatre.half_size_m)
            legs = max(len(task.points_m) - 1, 0) * (task.duty == "go_to")
            self._due_s[event.speaker] = event.time_s + LONGEST_ORDER_S + legs * across_m / _SLOWEST_MPS
        elif event.kind in ("done", "stuck") and not task.is_owed:
            self._due_s.pop(event.speaker, None)

    def faults(self) -> Iterator[str]:
        state = self._sim._state
        for aircraft, due_s in list(self._due_s.items()):
            crew, name = state.crews.roster.crews[aircraft], self._sim.scenario.cast.flyers[aircraft].name
            if not crew.task.is_owed and not (crew.errand and crew.errand.is_owed):
                yield f"{name} dropped its task without a word"
            elif state.tick > due_s * TICKS_PER_SECOND:
                yield f"{name} never answered for its task, {(crew.errand or crew.task).duty}"
            else:
                continue
            del self._due_s[aircraft]


class Headway:
    """While the AI leads undisturbed, something comes of it every so often.

    That is a waypoint, damage, a kill, a change to an objective, or somebody or something found, taken on or
    put off. An escort or a defence is exempt, as it ends by its own clock.
    """

    def __init__(self, sim: Simulation, undisturbed_from_s: float) -> None:
        self._sim, self._last_s = sim, undisturbed_from_s

    def hear(self, event: Event) -> None:
        if isinstance(event, _HEADWAY):
            self._last_s = max(self._last_s, event.time_s)

    def faults(self) -> Iterator[str]:
        sim, state = self._sim, self._sim._state
        now_s, pairs = (
            state.tick / TICKS_PER_SECOND,
            zip(sim.scenario.objectives, state.mission.standings, strict=True),
        )
        left = [each for each, standing in pairs if each.primary and standing == "open"]
        is_led = state.crews.tactics.leads and state.pilots[0].mode == AUTOPILOT
        if (
            sim.outcome != "unfinished"
            or not is_led
            or any(each.kind in ("escort", "defend") for each in left)
        ):
            self._last_s = max(self._last_s, now_s)
        elif now_s - self._last_s > LONGEST_LULL_S:
            self._last_s = float("inf")
            frame = sim.frame()
            asked = "; ".join(
                f"{o.title}: {o.detail}" for o in frame.objectives if o.primary and o.standing == "open"
            )
            doing = ", ".join(each.doing for each in frame.flight)
            yield f"nothing has come of the last {LONGEST_LULL_S} s ({asked}). The flight: {doing}"
