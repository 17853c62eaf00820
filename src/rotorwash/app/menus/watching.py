"""A recording being watched."""

from rotorwash.app.menus.playing import Playing
from rotorwash.app.shell import Shell
from rotorwash.records.playback import Playback
from rotorwash.records.recording import Recording


class Watching(Playing):
    def __init__(self, shell: Shell, recording: Recording) -> None:
        self.playback = Playback(recording)
        super().__init__(shell, recording.scenario, self.playback)

    def pause(self) -> None:
        self.back()
