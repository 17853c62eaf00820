"""The menu of orders: who, then what, then perhaps where. The flight goes on while it is open."""

import math
from collections.abc import Callable
from functools import partial
from typing import get_args

from rotorwash.app.play.digit_menu import DigitMenu, Line, Page
from rotorwash.base.units import NAUTICAL_MILE
from rotorwash.content.missions.cast import Group
from rotorwash.content.missions.plan import Plan
from rotorwash.content.missions.terms import CARRYING, Carrying
from rotorwash.protocol.combat import SelectTarget
from rotorwash.protocol.commands import PLAYER, Command
from rotorwash.protocol.orders import MOST_POINTS, Formation, Order, SetGroup, Task
from rotorwash.protocol.work import Job, ReleaseLoad, StartWork, StopWork
from rotorwash.view.chore import JOB_NAMES
from rotorwash.view.drawing.sketch import Point
from rotorwash.view.knowledge import Knowledge, Known

_AHEAD_M = NAUTICAL_MILE
_GROUP_DIGITS = {"A": 6, "B": 7}
_CREW_DIGIT, _CARRY_DIGIT = 8, 0
_CARRYING_NAMES: dict[Carrying, str] = {
    "pick_up": "Land and pick up",
    "drop_off": "Land and drop off",
    "hoist": "Hoist",
    "rope_down": "Fast rope",
    "lift": "Lift a load",
    "deliver": "Deliver the load",
    "rescue": "Search and rescue",
}


class OrderMenu(DigitMenu):
    def __init__(self, plan: Plan, known: Callable[[], Knowledge], send: Callable[[Command], None]) -> None:
        super().__init__()
        self._plan, self._known, self._send = plan, known, send
        self._to, self._to_name = "flight", ""
        self._clicked: tuple[Point, Known | None] | None = None
        self.points_m: list[Point] = []
        """The places that have been clicked for this order."""

    @property
    def is_plotting(self) -> bool:
        """Whether it can go on only with the map."""
        return self.is_open and (self.is_aiming or self._pages[-1].lines == self._route_lines)

    def open(self, clicked: tuple[Point, Known | None] | None = None) -> bool:
        """For a place on the map and what stands there, if one was clicked. False with nobody to command."""
        self.close()
        self._clicked = clicked
        if not self._who_lines():
            return False
        self.points_m = [clicked[0]] if clicked else []
        self._turn(Page("Orders to", self._who_lines))
        return True

    def open_jobs(self) -> bool:
        """At the page of the player's own crew. False with nobody and nothing to carry."""
        self.close()
        self._clicked = None
        if self._known().frame.work.rigs:
            self._address_crew()
        return self.is_open

    def close(self) -> None:
        super().close()
        self.points_m = []

    def _go_back(self) -> None:
        super()._go_back()
        self.points_m = [self._clicked[0]] if self._clicked and self.is_open else []

    def _give(self, *commands: Command) -> None:
        for command in commands:
            self._send(command)
        self.close()

    def _order(self, task: Task, *points_m: Point) -> None:
        self._give(Order(task, self._to, points_m))

    def _leads_to(self, title: str, lines: Callable[[], list[Line]]) -> Callable[[], None]:
        return lambda: self._turn(Page(f"{self._to_name}: {title}", lines))

    def _who_lines(self) -> list[Line]:
        known = self._known()
        alive = known.frame.aircraft["alive"]
        wingmen = [each for each in known.frame.flight if each.aircraft != PLAYER and alive[each.aircraft]]
        names = [(1, "flight", "The flight")] if wingmen else []
        for each in wingmen:
            names.append((each.aircraft + 1, str(each.aircraft + 1), known.cast.flyers[each.aircraft].name))
        for group, digit in _GROUP_DIGITS.items():
            if any(each.group == group for each in wingmen):
                names.append((digit, group, f"Group {group}"))
        lines = [Line(digit, name, partial(self._address, to, name)) for digit, to, name in names]
        if known.frame.work.rigs and not self._clicked:
            lines.append(Line(_CREW_DIGIT, "My crew", self._address_crew))
        return lines

    def _address_crew(self) -> None:
        self._turn(Page("My crew", self._job_lines))

    def _job_lines(self) -> list[Line]:
        """Those that the type is fitted for. The crew says why one cannot be done here."""
        known = self._known()
        fitted, rig = known.cast.flyers[PLAYER].equipment, known.frame.work.rigs[PLAYER]
        needs: dict[Job, object] = {"hoist": fitted.hoist, "rope_down": fitted.fast_rope}
        needs |= {"lift": fitted.hook, "deliver": fitted.hook}
        lines = [
            Line(digit, words, partial(self._give, StartWork(job)))
            for digit, (job, words) in enumerate(JOB_NAMES.items(), 1)
            if needs.get(job, fitted.cabin.seats or fitted.cabin.litters)
        ]
        if rig.job:
            lines.append(Line(7, "Stop work", partial(self._give, StopWork())))
        if rig.load >= 0:
            lines.append(Line(9, "Drop the load now", partial(self._give, ReleaseLoad())))
        return lines

    def _carry_line(self) -> list[Line]:
        has_work = self._known().frame.work.rigs
        return (
            [Line(_CARRY_DIGIT, "Carry…", self._leads_to("carry", self._carrying_lines))] if has_work else []
        )

    def _carrying_lines(self) -> list[Line]:
        return [
            Line(digit, f"{words} here", partial(self._order, task, self._clicked[0]))
            if self._clicked
            else Line(digit, f"{words}…", partial(self._ask_where, task))
            for digit, (task, words) in enumerate(_CARRYING_NAMES.items(), 1)
        ]

    def _address(self, to: str, name: str) -> None:
        self._to, self._to_name = to, name
        self._turn(Page(name, self._here_lines if self._clicked else self._what_lines))

    def _what_lines(self) -> list[Line]:
        return [
            Line(1, "Attack my target", partial(self._order, "attack")),
            Line(2, "Regroup on me", partial(self._order, "regroup")),
            Line(3, "Hold where you are", partial(self._order, "hold")),
            Line(4, "Go to…", partial(self._ask_where, "go_to")),
            Line(5, "Scout…", partial(self._ask_where, "scout")),
            Line(6, "Land…", partial(self._ask_where, "land")),
            Line(7, "Return to base", partial(self._order, "return_to_base")),
            Line(8, "Weapons…", self._leads_to("weapons", self._weapons_lines)),
            Line(9, "Formation or group…", self._leads_to("formation", self._formation_lines)),
            *self._carry_line(),
        ]

    def _here_lines(self) -> list[Line]:
        assert self._clicked
        place_m, thing = self._clicked
        lines = [
            Line(4, "Go here", partial(self._order, "go_to", place_m)),
            Line(5, "Scout here", partial(self._order, "scout", place_m)),
            Line(6, "Land here", partial(self._order, "land", place_m)),
            Line(7, "A route from here…", self._plot),
            *self._carry_line(),
        ]
        if thing and thing.is_hostile:
            attack = partial(self._give, SelectTarget(thing.entity), Order("attack", self._to))
            lines.insert(0, Line(1, f"Attack {thing.name}", attack))
        return lines

    def _ask_where(self, task: Task) -> None:
        title = f"{self._to_name}: {task.replace('_', ' ')}"
        lines, on_click = partial(self._where_lines, task), partial(self._order, task)
        self._turn(Page(title, lines, on_click, "or click on the map {left} back"))

    def _where_lines(self, task: Task) -> list[Line]:
        known = self._known()
        now, target = known.now, known.target if known else None
        route_m = [(each.x_m, each.y_m) for each in self._plan.route[now.waypoint :][:MOST_POINTS]]
        east, north = math.sin(now.heading_rad), math.cos(now.heading_rad)
        places = [
            (2, self._plan.route[now.waypoint].name, route_m[0]),
            (3, "Where I am", (now.x_m, now.y_m)),
            (4, "A mile ahead of me", (now.x_m + _AHEAD_M * east, now.y_m + _AHEAD_M * north)),
        ]
        if target and task not in CARRYING:
            places.insert(0, (1, "My target", (target.place_m.x, target.place_m.y)))
        lines = [Line(digit, words, partial(self._order, task, place_m)) for digit, words, place_m in places]
        if task in CARRYING:
            lines.insert(0, Line(1, "Wherever it is needed", partial(self._order, task)))
        if task == "go_to":
            lines.append(Line(5, "Along my route", partial(self._order, "follow_route", *route_m)))
            lines.append(Line(6, "A route on the map…", self._plot))
        return [*lines, Line(7, "A place on the map…", partial(self._aim, partial(self._order, task)))]

    def _aim(self, on_click: Callable[[Point], None]) -> None:
        self._turn(Page("Arrows move the cross", list, on_click, "{confirm} here {pause} back", True))

    def _plot(self) -> None:
        self._turn(
            Page(f"{self._to_name}: route", self._route_lines, self._add, "or click each point {left} back")
        )

    def _add(self, place_m: Point) -> None:
        if len(self.points_m) < MOST_POINTS:
            self.points_m.append(place_m)
        if self.is_aiming:
            self._pages.pop()
            self._chosen = len(self._route_lines()) - 1

    def _route_lines(self) -> list[Line]:
        add = Line(3, "Add a point…", partial(self._aim, self._add))
        if not self.points_m:
            return [add]
        send = partial(self._order, "follow_route", *self.points_m)
        return [
            Line(1, f"Send it: {len(self.points_m)} of {MOST_POINTS} points", send),
            Line(2, "Take back the last", partial(self.points_m.__delitem__, -1)),
            add,
        ]

    def _weapons_lines(self) -> list[Line]:
        return [
            Line(1, "Weapons free", partial(self._order, "weapons_free")),
            Line(2, "Weapons hold", partial(self._order, "weapons_hold")),
        ]

    def _formation_lines(self) -> list[Line]:
        commands: list[tuple[str, Command]] = [
            (each.capitalize(), Order("formation", self._to, formation=each)) for each in get_args(Formation)
        ]
        for group in get_args(Group) if self._to.isdigit() else ():
            words = "Fly solo" if group == "SOLO" else f"Join group {group}"
            commands.append((words, SetGroup(int(self._to), group)))
        return [
            Line(digit, words, partial(self._give, command))
            for digit, (words, command) in enumerate(commands, 1)
        ]
