"""What the commands that look after a database may use of the store."""

from tablejudge.store.copying import Copied, back_up, copy
from tablejudge.store.database import SCHEMES, Location, describe
from tablejudge.store.errors import StoreError

__all__ = ["SCHEMES", "Copied", "Location", "StoreError", "back_up", "copy", "describe"]
