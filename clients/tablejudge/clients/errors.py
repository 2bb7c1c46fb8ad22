"""Errors of a client. Each message is one line that names the cause and the mend."""


class ClientError(Exception):
    pass


class ServiceError(ClientError):
    """The service refused a call, or could not be reached. `reason` is stable across releases."""

    def __init__(self, message: str, reason: str, details: dict[str, str] | None = None) -> None:
        super().__init__(message)
        self.reason = reason
        self.details = details or {}
