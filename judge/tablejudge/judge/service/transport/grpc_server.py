"""The routes over gRPC, with health and reflection."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import lru_cache
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from grpc_health.v1 import health, health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha import reflection
from grpc_status import rpc_status

from tablejudge.judge.service.auth.limits import MAX_MESSAGE
from tablejudge.judge.service.errors import ApiError
from tablejudge.judge.service.transport import connections
from tablejudge.judge.service.transport.encoding import Binary
from tablejudge.judge.service.transport.interceptor import Call, Route
from tablejudge.judge.service.transport.network import Network

Context = grpc.aio.ServicerContext[Any, Any]

_OPTIONS = [
    # Both ends ping, so that a stream to a device that has left the Wi-Fi is noticed and ended.
    ("grpc.keepalive_time_ms", 60_000),
    ("grpc.keepalive_permit_without_calls", 1),
    ("grpc.http2.min_ping_interval_without_data_ms", 5_000),
    ("grpc.max_receive_message_length", MAX_MESSAGE),
    # After an outage every watcher comes back at once, and gRPC's default would turn most away.
    ("grpc.server.max_pending_requests", 20_000),
    ("grpc.server.max_pending_requests_hard_limit", 30_000),
]


class GrpcListener:
    """`bind` takes the port, so that a clash is found early. Calls are answered after `start`."""

    def __init__(self, network: Network) -> None:
        self._network = network
        options = {
            # With gRPC's default, a second service would silently take half the calls.
            "grpc.so_reuseport": int(network.shares_ports),
            "grpc.max_allowed_incoming_connections": connections.allowed(connections.GRPC_SHARE),
            "grpc.server_handshake_timeout_ms": int(connections.SILENT_SECONDS * 1000),
        }
        self._server = grpc.aio.server(options=[*_OPTIONS, *options.items()])
        self._health = health.aio.HealthServicer()
        self._health_names = [""]

    def bind(self, port: int) -> str:
        network = self._network
        if not network.shares_ports:
            # gRPC would say only that binding failed, and say it at length.
            network.bind(port, "--port").close()
        try:
            if tls := network.tls:
                pair = tls.key.read_bytes(), tls.certificate.read_bytes()
                credentials = grpc.ssl_server_credentials([pair])
                port = self._server.add_secure_port(network.address(port), credentials)
            else:
                port = self._server.add_insecure_port(network.address(port))
        except RuntimeError as error:
            raise network.cannot_listen(port, "--port", error) from None
        return network.address(port)

    async def start(self, routes: list[Route]) -> None:
        services: dict[str, dict[str, grpc.RpcMethodHandler[Any, Any]]] = {}
        for route in routes:
            service = route.method.containing_service.full_name
            services.setdefault(service, {})[route.method.name] = _handler(route)
        self._server.add_generic_rpc_handlers(
            [grpc.method_handlers_generic_handler(*each) for each in services.items()]
        )
        health_pb2_grpc.add_HealthServicer_to_server(self._health, self._server)
        self._health_names += services
        await self.set_health(serving=True)
        names = (*services, health.SERVICE_NAME, reflection.SERVICE_NAME)
        reflection.enable_server_reflection(names, self._server)
        await self._server.start()

    async def set_health(self, *, serving: bool) -> None:
        says = health_pb2.HealthCheckResponse
        for name in self._health_names:
            await self._health.set(name, says.SERVING if serving else says.NOT_SERVING)

    async def stop(self, grace_seconds: float | None) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(grace_seconds)


def _handler(route: Route) -> "grpc.RpcMethodHandler[bytes, bytes]":
    async def unary(body: bytes, context: Context) -> bytes:
        try:
            return await route.unary(_call(body, context))
        except ApiError as error:
            await _abort(context, error)

    async def send(stream: AsyncGenerator[bytes, None], context: Context) -> None:
        try:
            async with aclosing(stream) as responses:
                async for response in responses:
                    await context.write(response)
        except ApiError as error:
            await _abort(context, error)

    async def stream(body: bytes, context: Context) -> None:
        await send(route.stream(_call(body, context)), context)

    async def exchange(_: object, context: Context) -> None:
        async def read() -> bytes | None:
            body = await context.read()
            return body if isinstance(body, bytes) else None

        await send(route.exchange(_call(b"", context), read), context)

    if route.method.client_streaming:
        return grpc.stream_stream_rpc_method_handler(exchange)
    if route.method.server_streaming:
        return grpc.unary_stream_rpc_method_handler(stream)
    return grpc.unary_unary_rpc_method_handler(unary)


@lru_cache(maxsize=4096)
def _address(peer: str) -> str:
    """A peer is written as `ipv6:%5B::1%5D:50000`."""
    return unquote(peer).partition(":")[2].rpartition(":")[0].strip("[]")


def _call(body: bytes, context: Context) -> Call:
    authorization = dict(context.invocation_metadata() or ()).get("authorization", "")
    return Call(body, Binary(), str(authorization), _address(context.peer()))


async def _abort(context: Context, error: ApiError) -> NoReturn:
    status = rpc_status.to_status(error.status())
    await context.abort(status.code, status.details, status.trailing_metadata)
