"""A type for each kind of number that names something, so that mypy catches a mix-up.

They are plain integers when the program runs, and in the log.
"""

from typing import NewType

ObjectId = NewType("ObjectId", int)
"""A card, a token or a record. They share one sequence, so that a reference may be to any."""

NO_OBJECT = ObjectId(0)

EntryNumber = NewType("EntryNumber", int)
"""An entry's place in its log, counted from 1."""

NO_ENTRY = EntryNumber(0)
FIRST_ENTRY = EntryNumber(1)
