"""The `serve` command."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated
from urllib.parse import urlsplit

import typer

from tablejudge.clients import settings
from tablejudge.judge.cli import local
from tablejudge.judge.cli.join_link import announce
from tablejudge.judge.cli.local import Database
from tablejudge.judge.cli.workers import Workers, reserved
from tablejudge.judge.service import memory
from tablejudge.judge.service.logs import Log, open_log
from tablejudge.judge.service.server import in_background
from tablejudge.judge.service.transport import routes
from tablejudge.judge.service.transport.http_server import DEFAULT_PORT, WebListener
from tablejudge.judge.service.transport.network import LOOPBACK, Network, StartError, Tls


def serve(
    db: Database = None,
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="0 takes any free one.")
    ] = settings.DEFAULT_PORT,
    web_port: Annotated[
        int | None,
        typer.Option(
            min=0,
            max=65535,
            help="For the console, Connect and gRPC-Web.",
            show_default=f"{DEFAULT_PORT}, or any if that is in use",
        ),
    ] = None,
    web_url: Annotated[
        str,
        typer.Option(metavar="URL", help="How others reach the web port, for the link shown."),
    ] = "",
    host: Annotated[
        str, typer.Option(help="The address to listen on; 0.0.0.0 is all of this machine's.")
    ] = LOOPBACK,
    tls_cert: Annotated[
        Path | None,
        typer.Option(
            metavar="PEM",
            help="The certificate, with its chain.",
            show_default="its own",
        ),
    ] = None,
    tls_key: Annotated[
        Path | None, typer.Option(metavar="PEM", help="The certificate's private key.")
    ] = None,
    insecure: Annotated[
        bool, typer.Option("--insecure", help="Use no TLS, even beyond loopback.")
    ] = False,
    workers: Annotated[
        int,
        typer.Option(min=1, max=256, help="Processes on the same ports. Several need PostgreSQL."),
    ] = 1,
) -> None:
    """Run the service until SIGTERM or Ctrl-C. Without --host, only this machine can reach it.

    Example: tablejudge serve --host 0.0.0.0
    """
    memory.share_one_heap()
    if bool(tls_cert) != bool(tls_key):
        raise StartError("--tls-cert and --tls-key go together: give both.")
    location = local.database(db)
    if workers > 1 and not isinstance(location, str):
        raise StartError(
            "A SQLite file takes one process. For --workers, give --db a postgresql:// URL."
        )
    if workers > 1 and sys.platform != "linux":
        raise StartError(
            "--workers needs Linux. Elsewhere, run several services behind a load balancer."
        )
    network = Network(host.strip("[]"), insecure=insecure)
    given, fingerprint = Tls(tls_cert, tls_key) if tls_cert and tls_key else None, ""
    if given or not (network.is_loopback or insecure):
        network, fingerprint = _with_tls(network, given, web_url)
    own = network.tls.certificate if network.tls and not given else None
    stop, log = local.stop_signal(), open_log()
    token, web = local.head_token(), WebListener(web_port)

    @contextmanager
    def serving(network: Network, port: int, log: Log) -> Iterator[str]:
        how = {"network": network, "listeners": [web], "revoked_list": local.revoked_list()}
        with in_background(location, port, token, log, **how) as address:
            memory.keep_collections_short()
            yield address

    def tell(address: str) -> None:
        local.tell_local_clients(address, own)
        server = network.url(int(address.rpartition(":")[2]))
        log.info("console", url=web.url)
        if network.tls:
            file = str(network.tls.certificate)
            log.info("certificate", server=server, fingerprint=fingerprint, file=file)
        if not settings.given_token():
            log.info("head judge's token", file=str(settings.token_file()))
        if sys.stdout.isatty() and not network.is_loopback:
            _explain(network, server, fingerprint if own else "")
        announce(web_url.rstrip("/") or web.url, token)

    if workers == 1:
        with serving(network, port, log) as address:
            tell(address)
            local.wait_for(stop)
        return
    routes.services()  # Imported here once, and not by each worker as it starts.
    with reserved(network.bind(port, "--port")) as port, reserved(web.bind(network)) as web.port:
        web.url = network.url(web.port)
        shared = partial(serving, replace(network, shares_ports=True), port)
        with closing(Workers(shared, stop, log)) as running:
            running.start(workers)
            tell(network.address(port))
            running.supervise()


def _with_tls(network: Network, given: Tls | None, web_url: str) -> tuple[Network, str]:
    """The network with that certificate or the service's own, and the certificate's fingerprint."""
    # Every command loads this module, and few should wait for the cryptography library.
    from tablejudge.judge.service.transport import certificate

    hosts = network.reachable()
    try:
        linked = urlsplit(web_url).hostname
    except ValueError:
        raise StartError("--web-url is not a URL. The form is https://HOST:PORT.") from None
    tls = given or certificate.own(settings.home() / "tls", [*hosts, *filter(None, [linked])])
    tls.check()
    name = hosts[0] if network.is_loopback else certificate.covered(tls, hosts)
    return replace(network, tls=tls, name=name), f"sha256:{certificate.fingerprint(tls)}"


def _explain(network: Network, server: str, fingerprint: str) -> None:
    """Tell the person at the terminal how other devices get in."""
    addresses = [each for each in network.reachable() if not Network(each).is_loopback]
    if not addresses:
        print("This machine is on no network. Join the venue's, then start the service again.")
    elif len(addresses) > 1:
        print(f"This machine's addresses are {', '.join(addresses)}. Use the one on the Wi-Fi.")
    print(f"For commands and programs on another machine:\n  export TABLEJUDGE_SERVER={server}")
    if fingerprint:
        print(f"  export TABLEJUDGE_CA={fingerprint}")
        print("A browser will warn about the certificate. Accept it if it has that fingerprint.")
