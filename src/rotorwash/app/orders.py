"""The menu of orders: who, then what, then perhaps where. The flight goes on while it is open."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple, get_args

from rotorwash.app.bindings import DIGITS, Action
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
from rotorwash.view.hud.menu import Menu
from rotorwash.view.knowledge import Knowledge, Known

_AHEAD_M = NAUTICAL_MILE
_FORGOTTEN_S = 8.0
_GROUP_DIGITS = {"A": 6, "B": 7}
_CREW_DIGIT, _CARRY_DIGIT = 8, 0
_DIGIT_KEYS = (Action.ZOOM_AUTO, *DIGITS)
_CARRYING_NAMES: dict[Carrying, str] = {
    "pick_up": "Land and pick up",
    "drop_off": "Land and drop off",
    "hoist": "Hoist",
    "rope_down": "Fast rope",
    "lift": "Lift a load",
    "deliver": "Deliver the load",
    "rescue": "Search and rescue",
}
_KEYS_HINT = "{up}{down}{confirm} choose {left} back"


class _Line(NamedTuple):
    digit: int
    words: str
    act: Callable[[], None]


class _Page(NamedTuple):
    title: str
    lines: Callable[[], list[_Line]]
    """They are made anew each time, since the battle moves on under them."""
    on_click: Callable[[Point], None] | None = None
    hint: str = _KEYS_HINT
    has_crosshair: bool = False


class OrderMenu:
    """A digit always means the same on a page, so that an order can be given without looking."""

    def __init__(self, plan: Plan, known: Callable[[], Knowledge], send: Callable[[Command], None]) -> None:
        self._plan, self._known, self._send = plan, known, send
        self._pages: list[_Page] = []
        self._chosen, self._idle_s = 0, 0.0
        self._to, self._to_name = "flight", ""
        self._clicked: tuple[Point, Known | None] | None = None
        self.points_m: list[Point] = []
        """The places that have been clicked for this order."""

    @property
    def is_open(self) -> bool:
        return bool(self._pages)

    @property
    def is_plotting(self) -> bool:
        """Whether it can go on only with the map."""
        return self.is_open and (self.is_aiming or self._pages[-1].lines == self._route_lines)

    @property
    def is_aiming(self) -> bool:
        """Whether the arrows are moving a crosshair over the map, for `click` to be given its place."""
        return self.is_open and self._pages[-1].has_crosshair

    def open(self, clicked: tuple[Point, Known | None] | None = None) -> bool:
        """For a place on the map and what stands there, if one was clicked. False with nobody to command."""
        self.close()
        self._clicked = clicked
        if not self._who_lines():
            return False
        self.points_m = [clicked[0]] if clicked else []
        self._turn(_Page("Orders to", self._who_lines))
        return True

    def open_jobs(self) -> bool:
        """At the page of the player's own crew. False with nobody and nothing to carry."""
        self.close()
        self._clicked = None
        if self._known().frame.work.rigs:
            self._address_crew()
        return self.is_open

    def close(self) -> None:
        self._pages, self.points_m = [], []

    def age(self, elapsed_s: float) -> None:
        """A forgotten menu would take the key that fires, so it closes, unless it waits for the mouse."""
        self._idle_s += elapsed_s
        if self._pages and not self._pages[-1].on_click and self._idle_s > _FORGOTTEN_S:
            self.close()

    def press(self, action: Action) -> bool:
        """Whether the menu took the key."""
        if not self._pages:
            return False
        lines = self._pages[-1].lines()
        if action in _DIGIT_KEYS:
            digits = [line.digit for line in lines]
            if (digit := _DIGIT_KEYS.index(action)) in digits:
                self.choose(digits.index(digit))
            elif action not in DIGITS:
                return False
        elif action in (Action.UP, Action.DOWN):
            self._chosen = (self._chosen + (1 if action is Action.DOWN else -1)) % max(len(lines), 1)
        elif action in (Action.CONFIRM, Action.RIGHT):
            self.choose(self._chosen)
        elif action is Action.PAUSE and self.is_aiming:
            self._pages.pop()
        elif action is Action.LEFT:
            self._pages.pop()
            self._chosen = 0
            self.points_m = [self._clicked[0]] if self._clicked and self._pages else []
        elif action in (Action.ORDERS, Action.JOBS, Action.PAUSE):
            self.close()
        else:
            return False
        self._idle_s = 0.0
        return True

    def choose(self, index: int) -> None:
        if 0 <= index < len(lines := self._pages[-1].lines()):
            lines[index].act()

    def click(self, place_m: Point) -> bool:
        """Whether the menu was waiting for a place."""
        on_click = self._pages[-1].on_click if self._pages else None
        if on_click:
            on_click(place_m)
        return on_click is not None

    def menu(self) -> Menu | None:
        if not self._pages:
            return None
        page = self._pages[-1]
        return Menu(
            page.title, tuple((line.digit, line.words) for line in page.lines()), self._chosen, page.hint
        )

    def _turn(self, page: _Page) -> None:
        self._pages.append(page)
        self._chosen, self._idle_s = 0, 0.0

    def _give(self, *commands: Command) -> None:
        for command in commands:
            self._send(command)
        self.close()

    def _order(self, task: Task, *points_m: Point) -> None:
        self._give(Order(task, self._to, points_m))

    def _leads_to(self, title: str, lines: Callable[[], list[_Line]]) -> Callable[[], None]:
        return lambda: self._turn(_Page(f"{self._to_name}: {title}", lines))

    def _who_lines(self) -> list[_Line]:
        known = self._known()
        alive = known.frame.aircraft["alive"]
        wingmen = [each for each in known.frame.flight if each.aircraft != PLAYER and alive[each.aircraft]]
        names = [(1, "flight", "The flight")] if wingmen else []
        for each in wingmen:
            names.append((each.aircraft + 1, str(each.aircraft + 1), known.cast.flyers[each.aircraft].name))
        for group, digit in _GROUP_DIGITS.items():
            if any(each.group == group for each in wingmen):
                names.append((digit, group, f"Group {group}"))
        lines = [_Line(digit, name, partial(self._address, to, name)) for digit, to, name in names]
        if known.frame.work.rigs and not self._clicked:
            lines.append(_Line(_CREW_DIGIT, "My crew", self._address_crew))
        return lines

    def _address_crew(self) -> None:
        self._turn(_Page("My crew", self._job_lines))

    def _job_lines(self) -> list[_Line]:
        """Those that the type is fitted for. The crew says why one cannot be done here."""
        known = self._known()
        fitted, rig = known.cast.flyers[PLAYER].equipment, known.frame.work.rigs[PLAYER]
        needs: dict[Job, object] = {"hoist": fitted.hoist, "rope_down": fitted.fast_rope}
        needs |= {"lift": fitted.hook, "deliver": fitted.hook}
        lines = [
            _Line(digit, words, partial(self._give, StartWork(job)))
            for digit, (job, words) in enumerate(JOB_NAMES.items(), 1)
            if needs.get(job, fitted.cabin.seats or fitted.cabin.litters)
        ]
        if rig.job:
            lines.append(_Line(7, "Stop work", partial(self._give, StopWork())))
        if rig.load >= 0:
            lines.append(_Line(9, "Drop the load now", partial(self._give, ReleaseLoad())))
        return lines

    def _carry_line(self) -> list[_Line]:
        has_work = self._known().frame.work.rigs
        return (
            [_Line(_CARRY_DIGIT, "Carry…", self._leads_to("carry", self._carrying_lines))] if has_work else []
        )

    def _carrying_lines(self) -> list[_Line]:
        return [
            _Line(digit, f"{words} here", partial(self._order, task, self._clicked[0]))
            if self._clicked
            else _Line(digit, f"{words}…", partial(self._ask_where, task))
            for digit, (task, words) in enumerate(_CARRYING_NAMES.items(), 1)
        ]

    def _address(self, to: str, name: str) -> None:
        self._to, self._to_name = to, name
        self._turn(_Page(name, self._here_lines if self._clicked else self._what_lines))

    def _what_lines(self) -> list[_Line]:
        return [
            _Line(1, "Attack my target", partial(self._order, "attack")),
            _Line(2, "Regroup on me", partial(self._order, "regroup")),
            _Line(3, "Hold where you are", partial(self._order, "hold")),
            _Line(4, "Go to…", partial(self._ask_where, "go_to")),
            _Line(5, "Scout…", partial(self._ask_where, "scout")),
            _Line(6, "Land…", partial(self._ask_where, "land")),
            _Line(7, "Return to base", partial(self._order, "return_to_base")),
            _Line(8, "Weapons…", self._leads_to("weapons", self._weapons_lines)),
            _Line(9, "Formation or group…", self._leads_to("formation", self._formation_lines)),
            *self._carry_line(),
        ]

    def _here_lines(self) -> list[_Line]:
        assert self._clicked
        place_m, thing = self._clicked
        lines = [
            _Line(4, "Go here", partial(self._order, "go_to", place_m)),
            _Line(5, "Scout here", partial(self._order, "scout", place_m)),
            _Line(6, "Land here", partial(self._order, "land", place_m)),
            _Line(7, "A route from here…", self._plot),
            *self._carry_line(),
        ]
        if thing and thing.is_hostile:
            attack = partial(self._give, SelectTarget(thing.entity), Order("attack", self._to))
            lines.insert(0, _Line(1, f"Attack {thing.name}", attack))
        return lines

    def _ask_where(self, task: Task) -> None:
        title = f"{self._to_name}: {task.replace('_', ' ')}"
        lines, on_click = partial(self._where_lines, task), partial(self._order, task)
        self._turn(_Page(title, lines, on_click, "or click on the map {left} back"))

    def _where_lines(self, task: Task) -> list[_Line]:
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
        lines = [_Line(digit, words, partial(self._order, task, place_m)) for digit, words, place_m in places]
        if task in CARRYING:
            lines.insert(0, _Line(1, "Wherever it is needed", partial(self._order, task)))
        if task == "go_to":
            lines.append(_Line(5, "Along my route", partial(self._order, "follow_route", *route_m)))
            lines.append(_Line(6, "A route on the map…", self._plot))
        return [*lines, _Line(7, "A place on the map…", partial(self._aim, partial(self._order, task)))]

    def _aim(self, on_click: Callable[[Point], None]) -> None:
        self._turn(_Page("Arrows move the cross", list, on_click, "{confirm} here {pause} back", True))

    def _plot(self) -> None:
        self._turn(
            _Page(f"{self._to_name}: route", self._route_lines, self._add, "or click each point {left} back")
        )

    def _add(self, place_m: Point) -> None:
        if len(self.points_m) < MOST_POINTS:
            self.points_m.append(place_m)
        if self.is_aiming:
            self._pages.pop()
            self._chosen = len(self._route_lines()) - 1

    def _route_lines(self) -> list[_Line]:
        add = _Line(3, "Add a point…", partial(self._aim, self._add))
        if not self.points_m:
            return [add]
        send = partial(self._order, "follow_route", *self.points_m)
        return [
            _Line(1, f"Send it: {len(self.points_m)} of {MOST_POINTS} points", send),
            _Line(2, "Take back the last", partial(self.points_m.__delitem__, -1)),
            add,
        ]

    def _weapons_lines(self) -> list[_Line]:
        return [
            _Line(1, "Weapons free", partial(self._order, "weapons_free")),
            _Line(2, "Weapons hold", partial(self._order, "weapons_hold")),
        ]

    def _formation_lines(self) -> list[_Line]:
        commands: list[tuple[str, Command]] = [
            (each.capitalize(), Order("formation", self._to, formation=each)) for each in get_args(Formation)
        ]
        for group in get_args(Group) if self._to.isdigit() else ():
            words = "Fly solo" if group == "SOLO" else f"Join group {group}"
            commands.append((words, SetGroup(int(self._to), group)))
        return [
            _Line(digit, words, partial(self._give, command))
            for digit, (words, command) in enumerate(commands, 1)
        ]
