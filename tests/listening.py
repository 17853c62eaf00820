"""Records what OpenAL really plays, through its `wave` driver. Run it in a process of its own."""

import shutil
import sys
import time
from pathlib import Path

import numpy as np
from panda3d.core import load_prc_file_data
from readouts import frame_with

from rotorwash import Simulation
from rotorwash.content.scenario import load_scenario
from rotorwash.view.audio.mixer import Mixer
from rotorwash.view.audio.speaker import Speaker
from rotorwash.view.preferences import Volumes

RATE_HZ = 44_100
FRAME_S = 1 / 30
# A tail rotor, a tandem, a coaxial and an intermeshing pair, each at some share of its governed speed.
ROTORS = {"ah-1s": 1.0, "ch-47d": 1.0, "ka-32": 0.85, "k-max": 1.0}


def settings(folder: Path) -> dict[str, str]:
    """With no limiter and in floats, so that nothing hides a sum that is too loud."""
    general = f"sample-type=float32\nchannels=stereo\nfrequency={RATE_HZ}\noutput-limiter=false"
    (folder / "alsoft.conf").write_text(f"[general]\n{general}\n[wave]\nfile={folder / 'live.wav'}\n")
    return {"ALSOFT_CONF": str(folder / "alsoft.conf"), "ALSOFT_DRIVERS": "wave"}


def heard(path: Path) -> np.ndarray:
    data = path.read_bytes()
    data = data[data.index(b"data") + 8 :]
    return np.frombuffer(data[: len(data) // 8 * 8], "<f4").reshape(-1, 2)


def record(path: Path, scenario, steps, is_inside=False) -> None:
    mixer = Mixer(scenario)
    waves, speaker = list(mixer.waves()), Speaker.open()
    for wave in waves:
        speaker.load(wave)
    for frame, events in steps:
        loudest = Volumes(master=1.0)
        speaker.play(mixer.mix(frame, events, FRAME_S, loudest, is_inside=is_inside, is_running=True))
        time.sleep(FRAME_S)
    speaker.close()
    del speaker
    shutil.copy(path.with_name("live.wav"), path)


def main(folder: Path) -> None:
    load_prc_file_data("", "audio-library-name p3openal_audio")
    for name, speed in ROTORS.items():
        steps = [(frame_with(rotor_speed=speed, torque=0.7), [])] * 30
        record(folder / f"{name}.wav", load_scenario("first-light", name), steps)
    flight = Simulation(scenario := load_scenario("big-push"), seed=1, ai_pilot=True)
    flight.step(225 * 120)
    # Eight times as fast as life, which crowds more into each second.
    steps = [(flight.frame(), events) for events in map(flight.step, [32] * 60)]
    record(folder / "big-push.wav", scenario, steps)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
