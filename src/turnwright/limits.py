"""How big things may get. Each is far above real use; past one, input is refused before any work is done."""

FILE_BYTES = 32 * 2**20
SAVE_BYTES = 256 * 2**20
DECOMPRESSED_BYTES = 64 * 2**20
MAP_SIDE = 2048
UNITS = 10_000
ZONES = 10_000
ZONE_CELLS = 4_000_000  # in the boxes around all the zones of a scenario
NESTING = 40  # tables and lists inside each other
FORMULA_LENGTH = 500
FORMULA_NESTING = 30
DICE = 100  # in one formula
DIE_SIDES = 1_000
NUMBER = 10**12  # either way from 0, for a setting and for a formula's result
STRIKES = 100
RANGE = 2 * MAP_SIDE
AREA = 64
REACTION_DEPTH = 8
TRIGGER_CHAIN = 100  # firings of one trigger, each set off by the one before
REPEATS = 5_000  # times that a status or terrain acts on one unit in one turn
STEPS = 1_000_000  # to resolve one command
IDLE_TURNS = 10_000  # in a row in which nobody can decide anything; then the battle is a draw
PRESET_CHAIN = 10
DICE_OUTCOMES = 20_000  # ways that dice can fall, for their odds to be worked out
PREVIEW_TURNS = 50  # that a preview runs on through, where nobody has anything to decide
PREVIEW_BRANCHES = 5_000  # beyond this a preview is an estimate
PREVIEW_SAMPLES = 500  # of which an estimate is made
