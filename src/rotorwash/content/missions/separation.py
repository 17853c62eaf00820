"""The distances that AI pilots keep, whether a mission's file or a command sets them."""

from collections.abc import Iterator

from rotorwash.content.schema import Spec

_NARROWEST_M, _WIDEST_M, _GREATEST_STEP_M = 30.0, 500.0, 100.0


class Separation(Spec, frozen=True, forbid_unknown_fields=True):
    """The distances that every AI pilot keeps from other aircraft."""

    soft_m: float = 90.0
    """It gives way to keep this."""
    hard_m: float = 48.0
    """It is never nearer than this to one that is flying."""
    player_m: float = 115.0
    """The soft distance from the player."""
    vertical_m: float = 12.0
    """Between those who pass close, and between neighbours in a formation."""

    @property
    def firm_m(self) -> float:
        """What it makes every effort to keep, so as to have some in hand."""
        return self.hard_m + 0.4 * (self.soft_m - self.hard_m)


def misfits(separation: Separation) -> Iterator[tuple[str, str]]:
    """Each distance that cannot be kept with the others, and why."""
    soft = f"the soft one, which is {separation.soft_m:g} m"
    if not 1.5 * _NARROWEST_M <= separation.soft_m <= _WIDEST_M:
        yield "soft_m", f"the soft distance must be from {1.5 * _NARROWEST_M:g} to {_WIDEST_M:g} m"
    else:
        if not _NARROWEST_M <= separation.hard_m <= separation.soft_m / 1.5:
            yield "hard_m", f"the hard distance must be from {_NARROWEST_M:g} m to two thirds of {soft}"
        if not separation.soft_m <= separation.player_m <= _WIDEST_M:
            yield "player_m", f"the distance from the player must be from {soft}, to {_WIDEST_M:g} m"
    if not 0.0 <= separation.vertical_m <= _GREATEST_STEP_M:
        yield "vertical_m", f"the vertical distance must be from 0 to {_GREATEST_STEP_M:g} m"
