"""The reality switches, as widgets."""

from collections.abc import Callable
from functools import partial

from rotorwash.protocol.realism import PRESETS, Realism, preset_name
from rotorwash.view.menus.controls import Choice, among, switch
from rotorwash.view.menus.widgets import Widget

_SWITCHES = {
    Realism.STABILITY: ("Stability system", "Holds the attitude that you trim."),
    Realism.TORQUE_COMPENSATION: ("Torque compensation", "Works the pedals, to hold the heading."),
    Realism.VORTEX_RING: ("Vortex ring", "A slow, steep descent can settle into its own wake."),
    Realism.WIND: ("Wind", "The mission's wind and gusts."),
    Realism.FORGIVING_LANDINGS: ("Forgiving landings", "The gear takes twice the sink, and slides."),
    Realism.COLLISION_AVOIDANCE: ("Collision avoidance", "Pulls up when the ground is about to be hit."),
}


def realism_widgets(realism: int, change: Callable[[int], object]) -> list[Widget]:
    presets = {int(switches): name.capitalize() for name, switches in PRESETS.items()}
    note = "Easy is calm and forgiving. Realistic leaves the cyclic and the pedals to you."
    if preset_name(realism):
        preset = among("Preset", realism, presets, change, note)
    else:
        preset = Choice("Preset", "Custom", lambda _: change(int(PRESETS["standard"])), note=note)

    def flip(flag: Realism, _: bool) -> None:
        change(realism ^ flag.value)

    return [
        preset,
        *(
            switch(name, bool(realism & flag), partial(flip, flag), note)
            for flag, (name, note) in _SWITCHES.items()
        ),
    ]
