"""Errors as callers see them: a standard code, a stable reason and one clear sentence."""

from enum import Enum

from google.protobuf.any_pb2 import Any
from google.rpc import error_details_pb2, status_pb2
from grpc import StatusCode

from tablejudge.judge.desk.tournament.state import TournamentError
from tablejudge.judge.desk.verbs import NotPermittedError
from tablejudge.judge.kernel.errors import SetupError, UnreadableError
from tablejudge.judge.kernel.file_kinds import WrongFileError
from tablejudge.store.errors import BrokenChainError, DamagedError, PositionTakenError, StoreError

DOMAIN = "tablejudge"


class Reason(Enum):
    """Why a call failed. Clients may rely on a member's name.

    Each value has a description as well as a status code, because Enum would merge members whose
    values are equal.
    """

    BAD_TOKEN = StatusCode.UNAUTHENTICATED, "no token, an unknown one or a revoked one"
    NOT_PERMITTED = StatusCode.PERMISSION_DENIED, "the role does not allow it"
    NOT_FOUND = StatusCode.NOT_FOUND, "no such match, entry, game or token"
    MATCH_EXISTS = StatusCode.ALREADY_EXISTS, "the name is taken by a different match"
    BAD_REQUEST = StatusCode.INVALID_ARGUMENT, "malformed, or past a limit"
    BAD_SETUP = StatusCode.INVALID_ARGUMENT, "no match can be made from the header"
    BAD_QUESTION = StatusCode.INVALID_ARGUMENT, "the question cannot be read"
    REQUEST_ID_REUSED = StatusCode.INVALID_ARGUMENT, "the id was used for another line"
    CONFLICT = StatusCode.ABORTED, "the match has moved since the caller looked"
    RATE_LIMITED = StatusCode.RESOURCE_EXHAUSTED, "the token has made too many calls"
    TOO_MANY_STREAMS = StatusCode.RESOURCE_EXHAUSTED, "the token or the service has too many open"
    STORE_FAILED = StatusCode.UNAVAILABLE, "the database failed, and nothing was acknowledged"
    STOPPING = StatusCode.UNAVAILABLE, "the service is stopping"
    LOG_DAMAGED = StatusCode.DATA_LOSS, "a stored entry is damaged or from a later format"
    INTERNAL = StatusCode.INTERNAL, "a fault in the service"


class ApiError(Exception):
    def __init__(self, reason: Reason, message: str, **details: str) -> None:
        super().__init__(message)
        self.reason = reason
        self.details = details

    def status(self) -> status_pb2.Status:
        info = Any()
        info.Pack(
            error_details_pb2.ErrorInfo(
                reason=self.reason.name, domain=DOMAIN, metadata=self.details
            )
        )
        # The status travels in headers, whose size is limited, and a message may quote the caller.
        message = str(self)
        if len(message) > 600:
            message = f"{message[:300].rsplit(' ', 1)[0]} ... {message[-300:].split(' ', 1)[-1]}"
        code = self.reason.value[0].value[0]
        return status_pb2.Status(code=code, message=message, details=[info])


def public(error: Exception) -> ApiError:
    """The error as the caller may see it.

    An unforeseen error loses its message, which may hold a secret.
    """
    match error:
        case ApiError():
            return error
        case NotPermittedError():
            return ApiError(Reason.NOT_PERMITTED, str(error))
        case TournamentError():
            return ApiError(Reason.BAD_REQUEST, str(error))
        case WrongFileError():
            return ApiError(Reason.BAD_REQUEST, str(error), file=error.kind)
        case SetupError():
            return ApiError(Reason.BAD_SETUP, str(error))
        case UnreadableError():
            return ApiError(Reason.BAD_QUESTION, str(error))
        case BrokenChainError():
            problem = (
                f"Entry {error.position} of {error.stream.replace('/', ' ', 1)} {error.problem}."
            )
            return ApiError(Reason.LOG_DAMAGED, f"{problem} Run `tablejudge verify`.")
        case PositionTakenError():
            return ApiError(
                Reason.CONFLICT, "Somebody else changed it first. Look, then try again."
            )
        case DamagedError():
            message = f"The service {error}. Run `tablejudge verify`, and restore a backup."
            return ApiError(Reason.LOG_DAMAGED, message)
        case StoreError():
            # A commit whose answer was lost may have happened: only a retry can tell.
            message = (
                f"The service {error}. Nothing was acknowledged: once that is mended, send the"
                " same request again."
            )
            return ApiError(Reason.STORE_FAILED, message)
    return ApiError(Reason.INTERNAL, "The service broke on this request. Its log says where.")
