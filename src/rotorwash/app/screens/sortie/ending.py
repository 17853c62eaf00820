"""The card over a flight that has ended."""

from typing import TYPE_CHECKING

from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Click, Gesture
from rotorwash.app.shell.screen import Screen
from rotorwash.app.shell.shell import Shell
from rotorwash.app.summaries import cards
from rotorwash.protocol.commands import Key
from rotorwash.view.hud.cards import Card

if TYPE_CHECKING:
    from rotorwash.app.screens.sortie.flying import Flying

# The keys that fire and pick targets also leave the last card, and a battle may end under a busy hand.
_DEAF_AFTER_A_BATTLE_S = 1.5


class Ending(Screen):
    def __init__(self, shell: Shell, flying: "Flying") -> None:
        super().__init__(shell)
        self._flying, frame = flying, flying.flight.frame()
        self._card = cards.ending(flying.scenario, frame, flying.assignment.purpose.kind == "campaign")
        self._is_to_retry = cards.is_a_failed_lesson(flying.scenario, frame)
        self._deaf_s = _DEAF_AFTER_A_BATTLE_S if len(frame.battle.entities) else 0.0

    def card(self) -> Card:
        return self._card

    def advance(self, elapsed_s: float) -> None:
        self._deaf_s -= elapsed_s

    def press(self, meaning: Key | Action) -> None:
        match meaning:
            case Action.CONFIRM if self._is_to_retry and self._deaf_s <= 0.0:
                self._flying.restart()
            case Action.CONFIRM | Action.PAUSE if self._deaf_s <= 0.0:
                self._flying.debrief()
            case Action.RESTART:
                self._flying.restart()
            case Action.QUIT:
                self._flying.save_and(self.shell.quit)
            case Action.RELOAD | Action.QUICK_LOAD:
                self._flying.act(Action(meaning))
            case Action() as action:
                self._flying.game.viewing.press(action)

    def release(self, meaning: Key | Action) -> None:
        self._flying.game.viewing.release(meaning)

    def point_behind(self, gesture: Gesture) -> None:
        if isinstance(gesture, Click):
            self.press(Action.CONFIRM)
