"""What the player has changed of a mission before flying it."""

from typing import NamedTuple, Self

from rotorwash.content.editing.amending import Data, amended
from rotorwash.content.editing.outfits import Outfit, outfits_of, write_outfits
from rotorwash.content.editing.routing import Stop, stops_of, write_route
from rotorwash.content.scenario import Scenario


class Choices(NamedTuple):
    issued: Scenario
    """As it was before them."""
    outfits: tuple[Outfit, ...]
    stops: tuple[Stop, ...]

    @classmethod
    def none(cls, issued: Scenario) -> Self:
        return cls(issued, outfits_of(issued), stops_of(issued))

    def scenario(self) -> Scenario:
        """Or an error that says why it cannot be flown."""
        issued = self.issued
        is_refitted = self.outfits != outfits_of(issued)

        def write(data: Data) -> None:
            if is_refitted:
                write_outfits(data, self.outfits)
            if self.stops != stops_of(issued):
                write_route(data, issued, self.stops)

        # What was asked for on the command line is among the outfits, and must not override them.
        hangar = issued.hangar._replace(players=None, players_loadout=None) if is_refitted else None
        return amended(issued, write, hangar)

    def carried_to(self, edited: Scenario) -> Self:
        """To a new version of the mission. A flight or a route that its author has changed wins."""
        was, fresh = self.none(self.issued), self.none(edited)
        return fresh._replace(
            outfits=self.outfits if was.outfits == fresh.outfits else fresh.outfits,
            stops=self.stops if was.stops == fresh.stops else fresh.stops,
        )
