"""What a flight and a replay have in common: a sortie on the stage, and the cards that can be asked for."""

from abc import ABC, abstractmethod

from rotorwash.app.controls.axes import Axes
from rotorwash.app.controls.bindings import Action
from rotorwash.app.controls.mouse import Gesture
from rotorwash.app.play.game import Game
from rotorwash.app.play.sortie import Sortie
from rotorwash.app.shell.dialogs import Reading
from rotorwash.app.shell.shell import Backdrop, Shell
from rotorwash.app.summaries import cards
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.commands import Key
from rotorwash.view.sight import Sight


class Playing(Backdrop, ABC):
    """With no `sight`, it begins in the edition's."""

    game: Game

    def __init__(self, shell: Shell, scenario: Scenario, sortie: Sortie, sight: Sight | None = None) -> None:
        super().__init__(shell)
        self.scenario, self.sortie = scenario, sortie
        self._sight = sight or (Sight.TACTICAL if (shell.view or shell.edition) == "2d" else Sight.CHASE)
        self._is_staged = False

    def enter(self) -> None:
        # Not before, since the screen that this replaces may have had the stage until now.
        if not self._is_staged:
            shell, self._is_staged = self.shell, True
            stage = shell.stage_for(self.scenario)
            self.game = Game(self.sortie, stage, self._sight, shell.say, shell.sound, shell.controls.mouse)

    def leave(self) -> None:
        self.game.let_go()

    def close(self) -> None:
        self.game.stage.hide()
        self.shell.sound.end()

    @abstractmethod
    def pause(self) -> None: ...

    def advance(self, elapsed_s: float) -> None:
        self.game.advance(elapsed_s)

    def stand_still(self, elapsed_s: float) -> None:
        self.game.advance(elapsed_s, running=False)
        self.game.stage.hud.set_active(self.shell.top.page() is None)

    def press(self, meaning: Key | Action) -> None:
        if not self.game.press(meaning) and isinstance(meaning, Action):
            self.act(meaning)

    def act(self, action: Action) -> None:
        """What a key does beyond the flight itself. The pause menu offers each of them too."""
        match action:
            case Action.PAUSE | Action.QUIT:
                self.pause()
            case Action.HELP:
                self.shell.push(
                    Reading(self.shell, cards.KEYS if self.game.cockpit else cards.REPLAY_KEYS, action)
                )
            case Action.OBJECTIVES:
                card = cards.objectives(self.scenario, self.sortie.frame(), self.shell.units)
                self.shell.push(Reading(self.shell, card, action))
            case Action.RADIO_LOG:
                chatter = self.game.stage.hud.chatter
                self.shell.push(Reading(self.shell, cards.radio_log(chatter.log, chatter.overheard), action))
            case Action.UNITS:
                self.shell.change_preferences(metric=not self.shell.settings.preferences.metric)

    def release(self, meaning: Key | Action) -> None:
        self.game.release(meaning)

    def point(self, gesture: Gesture) -> None:
        self.game.point(gesture)

    def hold_stick(self, axes: Axes | None, elapsed_s: float) -> None:
        self.game.hold_stick(axes, elapsed_s)
