"""All that the engine can carry out. It is plain data, so a half-done effect can be logged."""

from .effects import *  # noqa: F403
from .grants import *  # noqa: F403
from .holes import *  # noqa: F403
from .kinds import *  # noqa: F403
from .terms import *  # noqa: F403
