"""The names and callsigns that new pilots are given."""

_WOMENS_NAMES = """
Ada Aiko Amara Anika Astrid Beatriz Camille Carmen Dana Dara Elena Esther Farah Freya Grace Hana Imani Ines
Irena Jo Kate Keira Lena Leila Lucia Maeve Mara Maya Mei Nadia Naomi Nia Noor Olga Petra Priya Rosa Ruth Sana
Sofia Tess Thandi Vera Yara Zoë
"""
_MENS_NAMES = """
Aaron Anders Andre Arjun Ben Bruno Caleb Carlos Dev Diego Eli Emeka Erik Felix Finn Gabriel Hassan Henry Hugo
Idris Isaac Ivan Jamal Jonas Kenji Kofi Leo Luca Malik Marek Mateo Nils Noah Omar Owen Pavel Rafael Ravi Sam
Silas Theo Tomas Victor Wes Yusuf
"""
_SURNAMES = """
Abara Adler Alvarez Bakker Barros Bell Bianchi Boone Brandt Calloway Castillo Chen Cole Costa Dalton Demir
Diallo Doyle Duarte Ellis Farouk Fischer Fontaine Garner Gill Haddad Hale Hayashi Holm Ibarra Iyer Jansen
Kamara Keane Khan Kim Kovac Larsen Lindqvist Lowe Marsh Mbeki Mercer Moreau Nakamura Navarro Novak Nowak
Okafor Olsen Ortega Park Petrov Quinn Rahman Reyes Rourke Santos Sato Shaw Silva Sloane Tanaka Thorne Torres
Tran Varga Vega Walsh Ward Weiss Whitlock Yilmaz Young Zamora
"""
_CALLSIGNS = """
Abacus Acorn Alibi Amber Anchor Apex Arrow Aspen Atlas Badger Bandana Banjo Beacon Biscuit Bishop Blaze Bolt
Boots Bramble Breeze Bristle Bronco Buckle Cactus Camber Candle Canyon Cedar Chisel Cinder Clipper Clover
Cobalt Comet Compass Copper Coyote Cricket Crow Dagger Dash Dice Diesel Dingo Domino Drifter Dune Dusty Echo
Ember Fable Falcon Fathom Fennec Ferret Fiddle Finch Flint Fox Frost Gadget Gambit Gecko Ghost Ginger Granite
Grit Gull Halo Harbor Hatchet Hazel Heron Hickory Hornet Husky Indigo Ivy Jackal Jasper Jigsaw Jinx Juniper
Kestrel Kettle Kodiak Lantern Lark Latch Ledger Lucky Lynx Magpie Mako Mantis Maple Marlin Merlin Mirage Moose
Moth Nettle Nickel Nomad Nova Oakley Onyx Orbit Osprey Otter Pebble Pepper Pike Pilgrim Piper Pixel Plover
Quartz Quill Radar Rascal Raven Rebel Ripple Rivet Rook Rusty Sable Saffron Sage Scout Shadow Sierra Sketch
Slate Socket Sparrow Spruce Sprocket Static Stitch Summit Swift Talon Tango Tempo Thistle Thunder Tinder Topaz
Torque Trapper Tundra Turbo Vector Velvet Vesper Walnut Whisper Wick Willow Yankee Zephyr Zinc
"""

WOMENS_NAMES, MENS_NAMES, SURNAMES, CALLSIGNS = map(
    str.split, (_WOMENS_NAMES, _MENS_NAMES, _SURNAMES, _CALLSIGNS)
)
