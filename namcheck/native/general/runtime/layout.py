"""How values and states lie in the memory of words.

An int, a bool, a unit or an enum's member is itself, and a real is its float64 without -0. A set, a list or a record is
the address of its length and its items, and there is one such object for each content. So equal values are equal words.
"""

from ....asm import instance, seeds

M: list[int] = []


class Stop(Exception):
    pass


def signed(word: int) -> int:
    return (word + 2**63) % 2**64 - 2**63


UNDEF, UNSET = -(2**63), 2**63 - 1  # neither is an int that fits, nor a real: they are -0 and a NaN
LIMIT = 2**62  # ints are smaller in size, so that a sum of two cannot wrap
EXACT_LIMIT = 2**53  # of the ints that float64 holds exactly
MAGNITUDE, INFINITY, ONE = 2**63 - 1, 0x7FF << 52, 0x3FF << 52
WHOLE, FLOAT = 0, 1  # shapes, for ordering. Any other is a list of the items' shapes, whose last one repeats
MAX_ELEMENTS = instance.MAX_ELEMENTS

GOLDEN, BITS = signed(seeds.GOLDEN), seeds.BITS
(SHIFT_1, FACTOR_1), (SHIFT_2, FACTOR_2), (SHIFT_3, FACTOR_3) = ((s, signed(f)) for s, f in seeds.ROUNDS)

# Why the code has stopped.
FAULT = 1  # the property `CULPRIT` is violated
UNFIT = 2  # a number is beyond a word, or the environment cannot give what is pinned
FULL = 3
UNCODED = 4  # a path needs the code of the value in the cell `ASKED`
UNASSUMED = 5  # the drawn values break an assumption

# Registers. `MOVED` and `KEPT` mark where the last complete step began and ended on the trail.
STATUS, CULPRIT, ASKED, STAMP, KEPT, BUCKETS, MASK, PINS, STEERED, QUESTIONS, MOVED = range(11)
TIME, DRAWN = 11, 12  # the steps taken, and the time of the monitored values
STEPPED = 41  # the pins of the last step of a `run`
SEED, HOLD, PATIENCE = 13, 14, 15  # draws stay for 2 ** HOLD steps, and are redrawn so often against an assumption
# `PAST` is the last step's trail, and `REDRAWS` has the time of each redraw.
REGIONS = HEAP, CELLS, STACK, LOG, TRAIL, PAST, ODOMETER, REDRAWS = range(17, 41, 3)
START, END = -1, 1  # a region's register is its top, and these lie beside it

# For each property, in the order of `Program.properties`.
PROPERTY = 3
WATCHED, REACHED, WAITING = range(PROPERTY)  # `REACHED` is one more than the time
CONSISTENT_UPDATES, WELL_DEFINED, NO_LOST_UPDATES = range(FIXED := 42, FIXED + 3 * PROPERTY, PROPERTY)

# For each stored function. Its slot is the address of these. One with few locations has their cells in a row.
SLOT = 8
VERSION, IS_MONITORED, IS_REAL, LOW, HIGH, ROW, FIRST_KEY, KEYS = range(SLOT)

# For each location. `VALUE` is UNSET until it is written, and `FIRST` until it is needed.
CELL = 8
VALUE, FIRST, PENDING, MARK, OWNER, KEY, OTHER_KEY, NEXT = range(CELL)
ASSIGN, INCREMENT, ACCUMULATE, MODES = 1, 3, 4, 7  # a mark is a stamp and the modes of the updates under it

GIVEN, WANTED, HINTED = 1, 2, 4  # a pin is set before the move, must hold after it, or is a hint for choices
MEMO_LINES = 256

# A course of rows. How far it has come: the rows and passes done, when the pass began, the requests and the loss.
DONE, PASSES, BEGAN, REQUESTS, TOTAL = range(5)
# What it is: pins to copy, the queries' numbers or -1, their arguments, the steps for a pass, and a row's size.
MODEL, LESSON, WITHIN_BATCH, ENDS_BATCH, LOSS, LOSS_ARGUMENTS, STEPS, FEATURES, TARGETS = range(5, 14)
COURSE = 14  # each row follows: whether it ends a batch, its features and its targets

# A search shares only `STATUS`, `BUCKETS` and `MASK` with a run. It has two regions, and packs a state in `SCRATCH`.
STATES, EDGES, COUNT, SCRATCH = 16, 19, 21, 22
PARENT, LABEL, WORDS = range(3)  # of a state. A label says which inputs and which branch led there
EDGE = 4
SOURCE, _, TARGET, WAITS = range(EDGE)
