"""Names, and figures put into words."""

from collections import Counter
from collections.abc import Iterable, Sequence

from rotorwash.base.trig import TURN, bearing
from rotorwash.content.missions.places import Point, distance_m

CALLSIGNS = ("Viper", "Sabre", "Talon", "Dagger", "Lancer", "Kestrel", "Hammer", "Raven", "Jackal", "Cutlass")
BASES = ("Anvil", "Bastion", "Citadel", "Foxhole", "Harbour", "Keystone", "Lantern", "Rampart", "Tinder")
WAYPOINTS = (
    ("Amber", "Beryl", "Coral", "Flint", "Garnet", "Jade", "Jet", "Onyx", "Opal", "Pearl", "Ruby", "Topaz"),
    ("Avocet", "Crane", "Dunlin", "Egret", "Finch", "Grebe", "Heron", "Ibis", "Jay", "Kite", "Lark", "Wren"),
    ("Alto", "Banjo", "Cello", "Drum", "Fife", "Gong", "Harp", "Lute", "Oboe", "Piano", "Tuba", "Viola"),
)
PLACES = (
    "Alder",
    "Badger",
    "Cinder",
    "Drover's",
    "Ember",
    "Fallow",
    "Gallows",
    "Hermit's",
    "Miller's",
    "Rook",
)
FEATURES = ("Cross", "Farm", "Field", "Fold", "Acre", "Halt", "Reach", "Gate")
MOODS = ("Iron", "Silent", "Broken", "Swift", "Hollow", "Bitter", "Copper", "Long", "Sudden", "Cold", "Grey")

_POINTS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def compass(bearing_rad: float) -> str:
    return _POINTS[round(bearing_rad / TURN * len(_POINTS)) % len(_POINTS)]


def bearing_rad(start: Point, end: Point) -> float:
    return bearing(end[0] - start[0], end[1] - start[1])


def direction(start: Point, end: Point) -> str:
    return compass(bearing_rad(start, end))


def whereabouts(start: Point, end: Point) -> str:
    """Such as "6 km north-east"."""
    range_m = distance_m(start, end)
    far = f"{round(range_m / 1000)} km" if range_m >= 950 else f"{round(range_m / 100) * 100} m"
    return f"{far} {direction(start, end)}"


def number(count: int) -> str:
    return _NUMBERS[count] if count < len(_NUMBERS) else str(count)


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def counted(names: Iterable[str]) -> str:
    """Such as "two trucks and one T-72"."""
    tally = Counter(map(_in_a_sentence, names))
    return listed([f"{number(count)} {name}{'s' * (count > 1)}" for name, count in tally.items()])


def sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def _in_a_sentence(name: str) -> str:
    is_proper = any(each.isdigit() or each.isupper() for each in name[1:]) or name.startswith("Igla")
    return name if is_proper else name.lower()
