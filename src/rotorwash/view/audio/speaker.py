"""Plays a mix through OpenAL."""

import io
import itertools
import math
import os
import wave as wav
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from panda3d.core import AudioManager, AudioSound, Filename, VirtualFileMountRamdisk, VirtualFileSystem

from rotorwash.view.audio.mixer import Channel
from rotorwash.view.audio.waves import RATE_HZ, Wave

_FOLDERS = (f"/rotorwash-sound-{number}" for number in itertools.count())
_MOST_WAVES = 512
# As seen from the listener. A sound is never wholly in one ear.
_WIDEST_RAD = 0.45


class Speaker:
    def __init__(self, manager: AudioManager) -> None:
        self._manager, self._folder, self._disk = manager, next(_FOLDERS), VirtualFileMountRamdisk()
        manager.set_cache_limit(_MOST_WAVES)
        VirtualFileSystem.get_global_ptr().mount(self._disk, self._folder, 0)
        self._files: dict[Wave, Filename] = {}
        self._playing: dict[Channel, AudioSound] = {}

    @classmethod
    def open(cls) -> Self | None:
        """None where there is no sound device."""
        with _hushed():
            manager = AudioManager.create_AudioManager()
        return cls(manager) if manager.is_valid() else None

    def load(self, wave: Wave) -> AudioSound:
        if wave not in self._files:
            self._files[wave] = Filename(f"{self._folder}/{len(self._files)}.wav")
            VirtualFileSystem.get_global_ptr().write_file(self._files[wave], _as_wav(wave), False)
        return self._manager.get_sound(self._files[wave], True, AudioManager.SM_sample)

    def play(self, channels: list[Channel]) -> None:
        """New sounds start last, when the others have made room for them."""
        before, self._playing, fresh = self._playing, {}, []
        for channel in channels:
            voice = channel.voice
            if (sound := before.pop(channel, None)) is None:
                fresh.append(sound := self.load(voice.wave))
                sound.set_loop(voice.wave.loops)
            self._playing[channel] = sound
            sound.set_volume(channel.gain)
            sound.set_play_rate(voice.rate)
            # Panda3D has no balance under OpenAL, so a sound is placed, too near for distance to fade it.
            angle_rad = _WIDEST_RAD * voice.pan
            sound.set_3d_attributes(math.sin(angle_rad), math.cos(angle_rad), 0.0, 0.0, 0.0, 0.0)
        for sound in before.values():
            sound.stop()
        for sound in fresh:
            sound.play()
        self._manager.update()

    def close(self) -> None:
        self.play([])
        # `shutdown` would end sound for the whole process. The device closes with its last manager.
        self._manager.clear_cache()
        VirtualFileSystem.get_global_ptr().unmount(self._disk)


def _as_wav(wave: Wave) -> bytes:
    file = io.BytesIO()
    with wav.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(RATE_HZ)
        writer.writeframes((wave.samples * 32767.0).astype("=i2").tobytes())
    return file.getvalue()


@contextmanager
def _hushed() -> Iterator[None]:
    """Drivers that find no device say so at length, straight to the terminal."""
    try:
        kept = os.dup(2)
    except OSError:
        yield
        return
    try:
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), 2)
        yield
    finally:
        os.dup2(kept, 2)
        os.close(kept)
