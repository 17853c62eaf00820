"""The screens that a flight leads to."""

from functools import partial

from rotorwash.app.screens.debrief import Debrief
from rotorwash.app.screens.files.saves import Saves
from rotorwash.app.screens.sortie.resuming import load
from rotorwash.app.shell.shell import Exits

EXITS = Exits(Debrief, Saves, partial(load, at_once=True))
