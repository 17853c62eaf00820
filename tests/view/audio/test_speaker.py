"""What comes out of OpenAL."""

import math
import subprocess
import sys

import listening
import numpy as np
import pytest
from command_line import environment
from listening import RATE_HZ, ROTORS, heard

from rotorwash.content.scenario import load_scenario
from rotorwash.view.audio.mixer import CEILING


@pytest.fixture(scope="module")
def captured(tmp_path_factory):
    folder = tmp_path_factory.mktemp("captured")
    variables = environment(**listening.settings(folder))
    subprocess.run([sys.executable, listening.__file__, folder], env=variables, check=True, timeout=300)
    return folder


def beat_hz(samples):
    """How often the waveform repeats, between 5 and 40 times a second."""
    mono = samples.mean(axis=1)[-RATE_HZ * 3 // 4 :]
    lags = np.arange(RATE_HZ // 40, RATE_HZ // 5)
    likeness = np.fft.irfft(np.abs(np.fft.rfft(mono, 2 * len(mono))) ** 2)[lags]
    return RATE_HZ / lags[likeness.argmax()]


def test_the_beat_is_at_the_blade_passage_frequency_and_a_battle_never_clips(captured):
    for name, speed in ROTORS.items():
        rotor = load_scenario("first-light", name).aircraft.main_rotor
        passage_hz = speed * rotor.blades * rotor.speed_radps / math.tau
        assert beat_hz(heard(captured / f"{name}.wav")) == pytest.approx(passage_hz, rel=0.01), name
    assert 0.2 < np.abs(heard(captured / "big-push.wav")).max() < CEILING


@pytest.mark.skipif(sys.platform != "linux", reason="it names a driver of Linux")
def test_no_sound_device_is_no_error_and_prints_nothing(tmp_path):
    (tmp_path / "alsoft.conf").write_text("[alsa]\ndevice=no-such-device\n")
    script = (
        "from panda3d.core import load_prc_file_data; from rotorwash.view.display import _SETTINGS\n"
        "from rotorwash.view.audio.speaker import Speaker\n"
        "load_prc_file_data('', _SETTINGS); print(Speaker.open())"
    )
    variables = environment(ALSOFT_DRIVERS="alsa", ALSOFT_CONF=str(tmp_path / "alsoft.conf"))
    done = subprocess.run([sys.executable, "-c", script], env=variables, capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr) == (0, "None\n", "")
