"""The kinds of sortie. Each puts its forces and objectives into a draft, and says what the task is."""

from collections.abc import Callable

from rotorwash.base.errors import InputError, quoted, suggestion
from rotorwash.generate.draft import Draft, Task
from rotorwash.generate.kinds.columns import defend, escort, intercept
from rotorwash.generate.kinds.lifts import deliver, drop_off, hoist, pick_up, rescue, rope_down
from rotorwash.generate.kinds.sites import destroy, point_attack, reconnoitre

# A kind's place here picks its dice, so a new one goes at the end.
KINDS: dict[str, Callable[[Draft], Task]] = {
    "destroy": destroy,
    "point-attack": point_attack,
    "intercept": intercept,
    "reconnoitre": reconnoitre,
    "escort": escort,
    "defend": defend,
    "pick-up": pick_up,
    "drop-off": drop_off,
    "hoist": hoist,
    "rope-down": rope_down,
    "deliver": deliver,
    "rescue": rescue,
}
ANY = "any"

_ALIASES = {
    "destroy": ("attack", "search-and-destroy"),
    "point-attack": ("strike", "raid", "pointattack"),
    "intercept": ("convoy", "ambush", "interdict", "interdiction"),
    "reconnoitre": ("recon", "recce", "reconnoiter", "reconnaissance", "scout"),
    "escort": ("convoy-escort",),
    "defend": ("defence", "defense"),
    "pick-up": ("pickup", "extract", "extraction"),
    "drop-off": ("dropoff", "insert", "insertion", "air-assault", "assault"),
    "hoist": ("medevac", "casevac", "dustoff", "winch"),
    "rope-down": ("ropedown", "rope", "fast-rope", "fastrope"),
    "deliver": ("lift", "sling", "sling-load", "cargo", "resupply", "heavy-lift"),
    "rescue": ("search-and-rescue", "search", "sar", "csar"),
    ANY: ("random",),
}


def kind_called(typed: str) -> str:
    """One of `KINDS`, or `ANY`."""
    word = "-".join(typed.casefold().replace("_", " ").split())
    if word in (*KINDS, ANY):
        return word
    if kind := next((kind for kind, aliases in _ALIASES.items() if word in aliases), None):
        return kind
    raise InputError("", "", f"no kind of sortie is called {quoted(typed)}{suggestion(word, [*KINDS, ANY])}")
