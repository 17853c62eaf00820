"""The pilot's campaign: how it stands, its map, and the sorties on offer."""

from collections.abc import Iterator
from functools import partial
from string import ascii_uppercase
from typing import NamedTuple

from rotorwash.app.screens.career.campaign_map import RESULT_COLOURS, Pin, Sheet, draw_map, sheet_for
from rotorwash.app.screens.career.campaign_start import CampaignStart, room_for_a_map
from rotorwash.app.screens.files.saves import continue_button
from rotorwash.app.screens.planning.briefing import Briefing
from rotorwash.app.shell.dialogs import Question
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries.wording import in_units
from rotorwash.career.campaign import story
from rotorwash.career.campaign.aftermath import GAINS, stake_of, stand_down
from rotorwash.career.campaign.planning import Offer, offers_for
from rotorwash.career.campaign.state import ROUT_AT, SORTIES, VICTORY_FROM, Campaign
from rotorwash.career.crewing import crewed
from rotorwash.career.settle import with_aftermath, without_campaign
from rotorwash.view.drawing.palette import CAUTION, MOTION, MUTED, ROUTE, SETTING, WARNING
from rotorwash.view.menus.controls import Button
from rotorwash.view.menus.page import Column, Page
from rotorwash.view.menus.widgets import Drawing, Fact, Gap, Heading, Meter, Text, Widget

_WIDTH = 350.0
_ACCENTS = {"victory": MOTION, "stalemate": CAUTION, "defeat": WARNING, None: SETTING}


class _Day(NamedTuple):
    campaign: Campaign
    sheet: Sheet
    offers: dict[str, Offer]
    """By letter."""


def campaign_screen(shell: Shell) -> Screen:
    """The pilot's campaign, or else the way to begin one."""
    return (
        CampaignMap(shell) if shell.profile and shell.profile.campaign else CampaignStart(shell, CampaignMap)
    )


class CampaignMap(Screen):
    """It keeps no campaign of its own: whenever the profile's has changed, the day is planned afresh."""

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._day: _Day | None = None
        self._asked_for: Campaign | None = None
        self._chosen = ""
        self._continue: Button | None = None

    def enter(self) -> None:
        self._continue = continue_button(self.shell, "campaign")

    def advance(self, elapsed_s: float) -> None:
        if not (campaign := self._campaign):
            self.shell.swap(self, campaign_screen(self.shell) if self.shell.profile else None)
        elif campaign is not self._asked_for and campaign != self._asked_for:
            self._plan(campaign)

    def page(self) -> Page | None:
        if not (campaign := self._campaign):
            return None
        title, ending = f"Operation {campaign.title}", campaign.ending
        heading = f"Campaign · {campaign.difficulty}"
        if not (day := self._day) or day.campaign is not self._asked_for:
            again = Button("Plan the next sortie", partial(self._plan, campaign), is_main=True)
            return Page(heading, title, [Column((again, self._give_up(campaign)), _WIDTH)])
        widgets = [*(self._ended(campaign) if ending else self._going_on(day)), *_log(campaign)]
        if self.cursor.at and (row := self.cursor.at[1]) < len(widgets) and not ending:
            letter = getattr(widgets[row], "label", "").partition(" ")[0]
            self._chosen = letter if letter in day.offers else self._chosen
        height = room_for_a_map(self.shell)
        pins = [_pin(letter, offer) for letter, offer in day.offers.items() if not self._continue]
        paint = partial(draw_map, campaign, day.sheet, pins, self._chosen, self.shell.units, height)
        chart = Drawing(
            (campaign.seed, campaign.home, campaign.number, self._chosen, len(pins)), height, paint
        )
        columns = [Column(widgets, _WIDTH), Column([chart], 0)]
        if ending:
            return Page(f"{title} · {campaign.difficulty}", ending.title(), columns, accent=_ACCENTS[ending])
        turn = f"sortie {SORTIES - campaign.left + 1} of {SORTIES}" if campaign.left > 0 else "the last call"
        return Page(f"{heading} · {turn}", title, columns)

    @property
    def _campaign(self) -> Campaign | None:
        return self.shell.profile.campaign if self.shell.profile else None

    def _plan(self, campaign: Campaign) -> None:
        def work() -> _Day:
            return _Day(
                campaign, sheet_for(campaign), dict(zip(ascii_uppercase, offers_for(campaign), strict=False))
            )

        def show(day: _Day) -> None:
            self._day, self._chosen, self.cursor.at = day, "A", None
            self.cursor.firsts.clear()

        self._asked_for = campaign
        title = "Drawing the map" if campaign.ending else "Planning the next sortie"
        self.shell.wait_for(title, "The campaign cannot go on", work, show)

    def _going_on(self, day: _Day) -> Iterator[Widget]:
        campaign = day.campaign
        if self._continue:
            yield from (self._continue, Text(f"A sortie is under way: {self._continue.note}", MUTED, 14))
        else:
            yield from self._orders(day)
        yield self._give_up(campaign)
        yield Heading("The front")
        yield _ground(campaign)
        yield Text(story.outlook(campaign), MUTED, 14)

    def _orders(self, day: _Day) -> Iterator[Widget]:
        """The offers come first, so that the cursor's row says which of them it is on."""
        campaign = day.campaign
        for letter, offer in day.offers.items():
            scenario, stake = offer.scenario, stake_of(campaign, offer.order)
            yield Button(
                f"{letter}   {story.heading_of(campaign, offer.order)}",
                partial(self._brief, offer),
                f"+{stake}" if stake else "Urgent",
                f"{scenario.mission.spec.title} · {scenario.aircraft_id.upper()} · "
                f"flight of {len(scenario.cast.flight)}",
                ROUTE if stake else CAUTION,
                note=story.reason_for(campaign, offer.order),
            )
        if campaign.left > 0:
            label, cost = "Stand down", f"It uses up a sortie, and costs {-GAINS['not flown']}."
        else:
            label, cost = "Call off the search", "Whoever is still on the ground is lost for good."
        ask = partial(Question, title=label, words=cost, yes=label, act=self._stand_down)
        yield Button(label, self.opens(ask), note=cost)

    def _ended(self, campaign: Campaign) -> Iterator[Widget]:
        yield Button(
            "Begin another", self._forget, is_main=True, note="This one's map and story are put away."
        )
        yield Gap(6)
        yield Text(in_units(story.epilogue(campaign), self.shell.units), size=15)
        yield Gap(8)
        yield _ground(campaign)

    def _give_up(self, campaign: Campaign) -> Button:
        words = f"Operation {campaign.title} ends here, and whoever is waiting for rescue is lost for good."
        ask = partial(Question, title="Abandon the campaign", words=words, yes="Abandon it", act=self._forget)
        return Button("Abandon the campaign", self.opens(ask), note="You can then begin another.")

    def _brief(self, offer: Offer) -> None:
        shell = self.shell
        assignment = offer.assignment(shell.settings.realism)
        shell.attempt(
            "The sortie has a fault", lambda: shell.push(Briefing(shell, crewed(assignment, shell.profile)))
        )

    def _stand_down(self) -> None:
        if (profile := self.shell.profile) and profile.campaign:
            self.shell.keep_profile(with_aftermath(profile, stand_down(profile.campaign)).profile)

    def _forget(self) -> None:
        if profile := self.shell.profile:
            self.shell.keep_profile(without_campaign(profile))


def _ground(campaign: Campaign) -> Meter:
    ground = campaign.ground
    colour = MOTION if ground >= VICTORY_FROM else WARNING if ground < 0 else SETTING
    share = (ground - ROUT_AT) / (VICTORY_FROM - ROUT_AT)
    return Meter(
        f"Ground ({_signed(ROUT_AT)} is a rout, {_signed(VICTORY_FROM)} wins)", _signed(ground), colour, share
    )


def _log(campaign: Campaign) -> Iterator[Widget]:
    if campaign.log:
        yield Heading("Sorties so far")
    for number, each in enumerate(campaign.log, 1):
        result = f"{each.result.capitalize()}  {_signed(each.gain)}"
        yield Fact(f"{number}   {each.title}", result, RESULT_COLOURS[each.result])


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "\N{MINUS SIGN}") if number else "0"


def _pin(letter: str, offer: Offer) -> Pin:
    scenario = offer.scenario
    start, route = scenario.cast.flyers[0], scenario.mission.spec.route.waypoints
    way = ((start.x_m, start.y_m), *((each.x_m or 0.0, each.y_m or 0.0) for each in route))
    return Pin(letter, way, next((each.place_m for each in scenario.objectives if each.place_m), way[-1]))
