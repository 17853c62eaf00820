"""Commands, the only way to change a simulation. Each is checked, then applied or refused."""

from rotorwash.content.missions.spec import Part
from rotorwash.protocol.combat import CombatCommand
from rotorwash.protocol.feel import FeelCommand
from rotorwash.protocol.keys import Key as Key
from rotorwash.protocol.messages import PLAYER as PLAYER
from rotorwash.protocol.messages import BaseCommand
from rotorwash.protocol.orders import OrderCommand
from rotorwash.protocol.traffic import CallTower
from rotorwash.protocol.work import WorkCommand


class Press(BaseCommand, frozen=True):
    """A flying key goes down, and stays down until its `Release`. It takes over from the autopilot."""

    key: Key


class Release(BaseCommand, frozen=True):
    key: Key


class CentreTrim(BaseCommand, frozen=True):
    """Put the attitude trim back to the hover attitude."""


class SetAutopilot(BaseCommand, frozen=True):
    engaged: bool


class TakeControls(BaseCommand, frozen=True):
    """A person takes the seat: the AI gives up the weapons and the lead, and the autopilot lets go."""


class SetAutoHover(BaseCommand, frozen=True):
    """Come to rest and stay there. The lever keys then step the height, and the yaw keys turn on the spot."""

    engaged: bool


class MoveStick(BaseCommand, frozen=True):
    """Where a physical stick and pedals stand, from −1 to 1. They add to the trim, through the assists.

    The collective runs from 0 to 1. Leave it out if there is no lever, and the keys go on moving it.
    """

    forward: float
    right: float
    pedal_right: float = 0.0
    collective: float | None = None


class ForceTrim(BaseCommand, frozen=True):
    """Make the stick's present place the trim. Letting it spring back to the centre then changes nothing."""


class SetControls(BaseCommand, frozen=True):
    """Place the controls directly, past every assist. The collective runs from 0 to 1, the rest from −1."""

    collective: float
    cyclic_forward: float
    cyclic_right: float
    pedal_right: float


class SetThrottle(BaseCommand, frozen=True):
    """Closed, the engines idle and drive nothing, until it is opened again."""

    open: bool


class Fail(BaseCommand, frozen=True):
    """Break something for good, to practise or to study what follows."""

    part: Part


class SetRealism(BaseCommand, frozen=True):
    """Set all the reality switches at once, as a sum of `Realism` flags."""

    switches: int


FlyingCommand = (
    Press
    | Release
    | CentreTrim
    | SetAutopilot
    | TakeControls
    | SetAutoHover
    | MoveStick
    | ForceTrim
    | SetControls
    | SetThrottle
    | Fail
    | SetRealism
)
Command = FlyingCommand | CombatCommand | OrderCommand | WorkCommand | CallTower | FeelCommand
