"""Opens the game's window and runs it: `fly` a mission, or `watch` a recording."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import closing

from rotorwash.app import screens
from rotorwash.app.bindings import Action
from rotorwash.app.devices import Devices
from rotorwash.app.game import Game
from rotorwash.app.hangar import Hangar
from rotorwash.app.inputs import Inputs, Stroke
from rotorwash.app.logbook import Logbook
from rotorwash.app.settings import load_settings
from rotorwash.app.sortie import Flight, Sortie
from rotorwash.base.kernel import when_compiling
from rotorwash.base.units import TICKS_PER_SECOND
from rotorwash.content.scenario import Scenario
from rotorwash.protocol.combat import Fire, SelectWeapon
from rotorwash.readings import AVIATION
from rotorwash.records.playback import Playback
from rotorwash.records.recording import Recording
from rotorwash.records.summary import realism_at_start
from rotorwash.view.audio.sound import Sound
from rotorwash.view.display import Display
from rotorwash.view.hud.cards import Card, CardTable
from rotorwash.view.scenes import Scene
from rotorwash.view.sight import Sight
from rotorwash.view.stage import Stage

_log = logging.getLogger("rotorwash.game")

_REHEARSAL_TICKS = 20 * TICKS_PER_SECOND
_BACKDROP = (0.09, 0.13, 0.17, 1.0)
# Where nothing waits for the screen's refresh, these keep the game from spinning.
_SHORTEST_FRAME_S = 1.0 / 250.0
_CARD_FRAME_S = 1.0 / 20.0


def fly(hangar: Hangar, seed: int, realism: int, *, two_d: bool, report: Callable[[str], None]) -> None:
    """Returns when the player quits. `report` is told of places clicked, and of where flights were saved."""
    logbook = Logbook()
    try:
        _play(
            hangar, realism, lambda chosen, switches: Flight(chosen, seed, switches), two_d, logbook, report
        )
    finally:
        for entry in logbook.close():
            report(entry)


def watch(recording: Recording, *, two_d: bool = False) -> None:
    """Play a recording, with the game's own views and keys. Returns when the player quits."""
    hangar, realism = Hangar(recording.scenario), realism_at_start(recording)
    _play(hangar, realism, lambda *_: Playback(recording), two_d, Logbook(), print)


def _play(
    hangar: Hangar,
    realism: int,
    begin: Callable[[Scenario, int], Sortie],
    two_d: bool,
    logbook: Logbook,
    say: Callable[[str], None],
) -> None:
    scenario, preferences = hangar.scenario, load_settings().preferences
    with (
        Display(title=f"Rotorwash: {scenario.mission.spec.title}") as display,
        closing(Sound(display)) as sound,
    ):
        display.base.set_background_color(*_BACKDROP)
        inputs = Inputs(display)
        keys = inputs.key_names()
        cards = CardTable(display.output, keys)
        briefing = screens.briefing(scenario, realism, AVIATION)
        if not _warm_up(display, inputs, cards, briefing, lambda: begin(scenario, realism)):
            return
        sight = Sight.TACTICAL if two_d else Sight.CHASE
        stage = Stage(display, scenario, keys, preferences)
        game = Game(hangar, begin, stage, logbook, sight, realism, say, sound)
        try:
            game.advance(0.0)
            with closing(Devices()) as devices:
                _run(display, inputs, devices, cards, game)
        finally:
            game.put_away()


class _Loading(Scene):
    def __init__(self, display: Display, cards: CardTable, card: Callable[[], Card]) -> None:
        super().__init__(display)
        self._cards, self._card = cards, card

    def change(self, elapsed_s: float) -> None:
        self._cards.show(self._card())


def _warm_up(
    display: Display, inputs: Inputs, cards: CardTable, card: Card, begin: Callable[[], Sortie]
) -> bool:
    """Fly a throwaway moment on another thread, which compiles all that flight needs. False on a quit."""
    compiling, started_s = threading.Event(), time.perf_counter()
    warmed: Future[None] = Future()

    def rehearse() -> None:
        try:
            with when_compiling(compiling.set):
                sortie = begin()
                if isinstance(sortie, Flight):
                    _try_everything(sortie)
                sortie.step(_REHEARSAL_TICKS)
                sortie.frame()
            warmed.set_result(None)
        except Exception as error:
            warmed.set_exception(error)

    # A daemon, so that quitting need not wait for the compiler.
    worker = threading.Thread(target=rehearse, daemon=True)
    worker.start()
    _log.debug("window open")
    scene = _Loading(
        display, cards, lambda: screens.loading(card, time.perf_counter() - started_s, compiling.is_set())
    )
    while not warmed.done():
        scene.play_frame(0.0)
        if Stroke(Action.QUIT, True) in inputs.read() or inputs.closed:
            return False
        worker.join(timeout=0.15)
    warmed.result()
    return True


def _try_everything(flight: Flight) -> None:
    """Or the game would freeze to compile each thing when the player first uses it."""
    flight.toggle_autopilot()
    for weapon in dict.fromkeys(store.chain.id for store in flight.recorder.sim.scenario.profile.stores):
        flight.send(SelectWeapon(weapon))
        flight.send(Fire())
        flight.step(TICKS_PER_SECOND // 2)


def _feel(devices: Devices, game: Game, elapsed_s: float) -> None:
    felt = devices.read(game.is_armed)
    # The axes come first, so that force trim takes the stick from where it is now.
    game.hold_stick(felt.axes, elapsed_s)
    for action in felt.actions:
        game.press(action)
    for action in felt.released:
        game.release(action)
    for news in felt.news:
        game.tell(news)
    if felt.is_lost:
        game.pause()


class _Playing(Scene):
    def __init__(
        self, display: Display, inputs: Inputs, devices: Devices, cards: CardTable, game: Game
    ) -> None:
        super().__init__(display)
        self._inputs, self._devices, self._cards, self._game = inputs, devices, cards, game
        self.shows_card = False

    def change(self, elapsed_s: float) -> None:
        inputs, game = self._inputs, self._game
        for meaning, down in inputs.read():
            (game.press if down else game.release)(meaning)
        for gesture in inputs.mouse.read():
            game.point(gesture)
        if inputs.lost_focus:
            game.pause()
            _log.debug("lost the focus")
        _feel(self._devices, game, elapsed_s)
        game.advance(elapsed_s)
        self._cards.show(card := game.card())
        self.shows_card = card is not None


def _run(display: Display, inputs: Inputs, devices: Devices, cards: CardTable, game: Game) -> None:
    _log.debug("ready")
    scene, last_s = _Playing(display, inputs, devices, cards, game), time.perf_counter()
    while not game.quitting and not inputs.closed:
        shortest_s = _CARD_FRAME_S if scene.shows_card else _SHORTEST_FRAME_S
        time.sleep(max(0.0, last_s + shortest_s - time.perf_counter()))
        now_s = time.perf_counter()
        scene.play_frame(now_s - last_s)
        last_s = now_s
