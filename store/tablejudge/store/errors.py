"""The ways in which a store can fail."""


class StoreError(Exception):
    """The database could not be opened, read or written. The message names the cause."""


class PositionTakenError(StoreError):
    """An append did not continue its stream. Nothing of it was written."""


class BrokenChainError(StoreError):
    """A stored entry is missing, or is not what was written."""

    def __init__(self, stream: str, position: int, problem: str) -> None:
        super().__init__(f"{stream}: entry {position} {problem}")
        self.stream = stream
        self.position = position
        self.problem = problem
