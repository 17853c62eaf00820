"""What is in the mix, as plain numbers."""

import dataclasses

import numpy as np
import pytest
from skirmish import Skirmish, write_skirmish

from rotorwash.content.scenario import load_scenario
from rotorwash.protocol.battle import ThreatLevel
from rotorwash.protocol.combat import Fired, Hit
from rotorwash.protocol.events import Crashed
from rotorwash.protocol.frame import Caution
from rotorwash.view.audio import bangs, loops
from rotorwash.view.audio.mixer import CEILING, Mixer
from rotorwash.view.audio.waves import RATE_HZ
from rotorwash.view.preferences import Volumes

LOUDEST = Volumes(master=1.0)
HIT = Hit(0, "", 0, 5, "m230", "ballistic", 50.0, (1.0, 0.0, 0.0), 1, "RHA_GATE", "airframe")


@pytest.fixture(scope="module")
def fight(tmp_path_factory):
    return Skirmish(load_scenario(write_skirmish(tmp_path_factory.mktemp("skirmish"))))


@pytest.fixture
def hear(fight):
    """Plays a frame on for some tenths of a second, and returns the last mix."""
    mixer, clock = Mixer(fight.scenario), [0]

    def play(frame, *events, tenths=1, volumes=LOUDEST, is_inside=False, is_running=True):
        for _ in range(tenths):
            clock[0] = frame.tick or clock[0] + 12 * is_running
            now = dataclasses.replace(frame, tick=clock[0])
            mix = mixer.mix(now, events, 0.1, volumes, is_inside=is_inside, is_running=is_running)
            events = ()
        return mix

    play(fight.frame())
    return play


def gain(mix, wave):
    return sum(each.gain for each in mix if each.voice.wave is wave)


def blast(fight, east_m, **columns):
    here = fight.place(0)
    return fight.frame(bursts=[here | {"x_m": here["x_m"] + east_m, "radius_m": 20, "tick": 12} | columns])


def bangs_in(mix):
    return [each for each in mix if not each.voice.wave.loops]


def test_an_explosion_is_heard_once_when_its_sound_arrives_and_from_its_side(fight, hear):
    frame = blast(fight, 680.0)
    assert not bangs_in(hear(frame, tenths=19))
    (boom,) = bangs_in(hear(frame, tenths=2))
    assert boom.voice.pan > 0.9
    assert not bangs_in(hear(frame, tenths=25))


def test_a_jump_in_time_drops_what_was_on_its_way_and_what_it_skipped(fight, hear):
    hear(blast(fight, 680.0), HIT)
    later = dataclasses.replace(blast(fight, 10.0, id=1, tick=5000), tick=6000)
    assert not bangs_in(hear(later, HIT, tenths=6))


def test_a_pause_is_silent_but_the_last_crash_rings_out(fight, hear):
    assert hear(fight.frame(), HIT)
    assert not hear(fight.frame(), tenths=6, is_running=False)
    ended = dataclasses.replace(fight.frame(), outcome="failure")
    (crash,) = hear(ended, Crashed(12, 0, "terrain", ""), tenths=6, is_running=False)
    assert crash.voice.wave is bangs.crash() and crash.gain > 0.5


def test_the_turbine_dies_with_the_engines_and_the_rotor_goes_on(fight, hear):
    frame, beat = fight.frame(), loops.beat_of(fight.scenario.aircraft)
    running = hear(frame, tenths=5)
    whine, beating = gain(running, loops.turbine()), gain(running, loops.rotor(beat))
    frame.aircraft["cautions"][0] = Caution.NO_POWER
    gliding = hear(frame, tenths=80)
    assert gain(gliding, loops.turbine()) < 0.01 * whine
    assert gain(gliding, loops.rotor(beat)) == pytest.approx(beating, rel=0.01)


def test_blades_slap_under_load(fight, hear):
    frame, slap = fight.frame(), loops.slap(loops.beat_of(fight.scenario.aircraft))
    easy = gain(hear(frame, tenths=5), slap)
    frame.aircraft["torque"][0], frame.aircraft["roll_rad"][0] = 1.0, 0.7
    assert gain(hear(frame, tenths=5), slap) > 5 * easy


def test_a_helicopter_that_passes_on_the_left_drops_in_pitch(fight, hear):
    frame, other = fight.frame(), fight.entity("Bandit")
    beat, rates = loops.beat_of(fight.cast.flyers[other].aircraft), []
    for north_m in (-200.0, 200.0):
        for name, value in fight.place(0).items():
            frame.aircraft[name][other] = value + {"x_m": -20.0, "y_m": north_m, "z_m": 0.0}[name]
        frame.aircraft["north_mps"][other] = 60.0
        (voice,) = (each.voice for each in hear(frame) if each.voice.wave is loops.rotor(beat))
        assert voice.pan < 0.0
        rates.append(voice.rate / beat.rate)
    assert rates == pytest.approx([340 / 280, 340 / 400], rel=0.01)


def test_the_cockpit_muffles_the_world_and_each_volume_turns_down_its_own(fight, hear):
    frame = fight.frame(threats=[{"level": ThreatLevel.MISSILE}])
    inside = hear(frame, tenths=8, is_inside=True)
    assert gain(inside, loops.turbine().dull) > gain(inside, loops.turbine()) == 0.0
    for group in ("aircraft", "battle", "cockpit"):
        mix = hear(frame, HIT, volumes=Volumes(**{group: 0.0}))
        assert {each.voice.group for each in mix if each.level and not each.gain} == {group}


def test_no_din_can_add_up_to_more_than_the_ceiling(fight, hear):
    guns = [Fired(0, "", 0, each.id, -1) for each in fight.cast.weapons]
    sums = []
    for number in range(30):
        mix = hear(blast(fight, 0.0, id=number), HIT, *guns)
        sums.append(sum(each.gain * each.peak for each in mix))
    assert max(sums) == pytest.approx(CEILING)


def test_no_wave_clicks_at_its_ends_or_has_anything_near_half_the_sample_rate(fight):
    for wave in (*Mixer(fight.scenario).waves(), bangs.clang(), bangs.squelch(), loops.propeller()):
        samples = wave.samples
        assert np.abs(samples).max() == 1.0
        if wave.loops:
            bends = np.abs(np.diff(np.roll(samples, 2), 2))
            assert bends[:2].max() <= bends[2:].max()
        else:
            assert samples[0] == samples[-1] == 0.0
        power = np.abs(np.fft.rfft(samples)) ** 2
        assert power[np.fft.rfftfreq(len(samples), 1 / RATE_HZ) > 12_000].sum() < 1e-4 * power.sum()
