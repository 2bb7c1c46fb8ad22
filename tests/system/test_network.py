"""`serve --host`, TLS and `--insecure`."""

import hashlib
import json
import ssl
import subprocess
import urllib.request
from contextlib import closing
from datetime import timedelta
from http.client import HTTPSConnection
from urllib.parse import urlsplit

import ifaddr
import pytest

from support import matches, services
from tablejudge.clients import _tls, settings
from tablejudge.clients.client import Client
from tablejudge.clients.errors import UnavailableError
from tablejudge.judge.cli import local, serve
from tablejudge.judge.service.transport import certificate as certificates
from tablejudge.judge.service.transport.network import Network, StartError, Tls


def certificate(folder, name):
    tls = Tls(folder / f"{name}.pem", folder / f"{name}.key")
    request = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1"
    subject = ["-subj", "/CN=tablejudge", "-addext", "subjectAltName=IP:127.0.0.1"]
    files = ["-out", tls.certificate, "-keyout", tls.key]
    subprocess.run([*request.split(), *subject, *files], check=True, capture_output=True)
    return tls


def test_with_a_certificate_both_ports_speak_only_tls(tmp_path):
    tls, log = certificate(tmp_path, "venue"), tmp_path / "serve.log"
    flags = ("--tls-cert", tls.certificate, "--tls-key", tls.key)
    with services.served(tmp_path / "log.db", log, *flags, TABLEJUDGE_TOKEN=services.TOKEN) as (
        _,
        address,
    ):
        with Client(f"https://{address}", services.TOKEN, ca=tls.certificate) as client:
            assert client.create_match("m", matches.SEATS).name == "m"
        with Client(address, services.TOKEN, patience=0) as client, pytest.raises(UnavailableError):
            client.games()
        (url,) = [
            row["url"] for row in map(json.loads, log.read_text().splitlines()) if "url" in row
        ]
        trusting = urllib.request.HTTPSHandler(
            context=ssl.create_default_context(cafile=tls.certificate)
        )
        browser = urllib.request.build_opener(urllib.request.ProxyHandler({}), trusting)
        headers = {"authorization": f"Bearer {services.TOKEN}", "content-type": "application/json"}
        call = urllib.request.Request(
            f"{url.rstrip('/')}/tablejudge.v1.JudgeService/ListGames", b"{}", headers
        )
        assert url.startswith("https://")
        assert "clash" in json.load(browser.open(call))["games"]


@pytest.mark.parametrize("host", ["0.0.0.0", "::", "192.0.2.7", "venue.example", ""])
def test_another_host_needs_tls_or_consent(host, tmp_path):
    """Only the check is run: nothing listens or looks a name up."""
    with pytest.raises(StartError, match="--insecure"):
        Network(host).check()
    Network(host, insecure=True).check()
    Network(host, certificate(tmp_path, "venue")).check()


def test_serve_makes_that_check_before_it_opens_anything(tmp_path, monkeypatch):
    monkeypatch.setattr(Network, "is_loopback", False)
    with pytest.raises(StartError, match="plain text"):
        services.Service(tmp_path / "log.db")
    assert not (tmp_path / "log.db").exists()


def test_a_certificate_that_cannot_serve_is_named(tmp_path):
    one, other = certificate(tmp_path, "one"), certificate(tmp_path, "other")
    for tls, words in (
        (Tls(one.certificate, other.key), "its own unencrypted key"),
        (Tls(one.key, one.certificate), "not a PEM certificate"),
        (Tls(one.certificate, tmp_path / "absent.key"), "absent.key: No such file"),
    ):
        with pytest.raises(StartError, match=words):
            Network(tls=tls).check()


@pytest.mark.parametrize(
    ("address", "has_tls"),
    [
        ("192.0.2.7:7420", True),
        ("venue.example:7420", True),
        ("127.0.0.1.example:7420", True),
        ("[2001:db8::1]:7420", True),
        ("https://127.0.0.1:7420", True),
        ("http://192.0.2.7:7420", False),
        ("127.0.0.1:7420", False),
        ("localhost:7420", False),
        ("[::1]:7420", False),
    ],
)
def test_a_bare_address_means_tls_beyond_loopback(address, has_tls):
    """Only the choice is made: nothing connects or looks a name up."""
    assert (_tls.endpoint(address, None).credentials is not None) == has_tls


def test_a_client_never_falls_back_to_plain_text(service, monkeypatch):
    monkeypatch.setattr(settings, "is_loopback", lambda _: False)
    with services.refused("UNTRUSTED", "http://"):
        service.client(services.TOKEN).games()
    assert "ListGames" not in service.log.getvalue()
    with Client(f"http://{service.address}", services.TOKEN) as client:
        assert "clash" in client.games()


@pytest.fixture
def serving(monkeypatch, capsys):
    """Runs `serve` on loopback, and calls `meanwhile` with its log's rows by event."""

    def run(meanwhile, *, as_at_a_venue=True, port=0):
        def wait_for(_):
            rows = map(json.loads, capsys.readouterr().err.splitlines())
            meanwhile({row["event"]: row for row in rows})

        monkeypatch.setattr(Network, "is_loopback", not as_at_a_venue)
        monkeypatch.setattr(local, "stop_signal", lambda: None)
        monkeypatch.setattr(local, "wait_for", wait_for)
        monkeypatch.setattr(serve.memory, "share_one_heap", lambda: None)
        monkeypatch.setattr(serve.memory, "keep_collections_short", lambda: None)
        serve.serve(port=port, web_port=0)

    return run


def test_serve_makes_a_certificate_that_clients_can_trust_by_its_fingerprint(serving, home):
    told = []

    def connect(log):
        told.append(log["certificate"])
        server, fingerprint = log["certificate"]["server"], log["certificate"]["fingerprint"]
        with services.refused("UNTRUSTED", "another fingerprint"):
            Client(server, ca=f"sha256:{'0' * 64}")
        for ca in (fingerprint, log["certificate"]["file"]):
            with Client(server, ca=ca) as client:
                assert "clash" in client.games()
        with Client(log["serving"]["address"]) as on_the_laptop:
            assert "clash" in on_the_laptop.games()
        trusting = ssl.create_default_context(cafile=log["certificate"]["file"])
        shown = ssl.get_server_certificate(("127.0.0.1", urlsplit(log["console"]["url"]).port))
        assert (
            fingerprint == f"sha256:{hashlib.sha256(ssl.PEM_cert_to_DER_cert(shown)).hexdigest()}"
        )
        with closing(
            HTTPSConnection(urlsplit(log["console"]["url"]).netloc, context=trusting)
        ) as web:
            web.request("GET", "/")
            assert web.getresponse().status == 200

    def connect_plainly(log):
        with Client(log["serving"]["address"]) as client:
            assert "clash" in client.games()

    serving(connect)
    serving(connect)
    assert told[0]["fingerprint"] == told[1]["fingerprint"]
    assert (home / "tls/key.pem").stat().st_mode & 0o077 == 0
    Client(told[0]["server"], ca=told[0]["fingerprint"]).close()  # It needs no service by now.
    serving(connect_plainly, as_at_a_venue=False, port=urlsplit(told[1]["server"]).port)


def test_the_certificate_changes_only_for_a_new_address_or_its_age(tmp_path, monkeypatch):
    def at(host):
        tls = certificates.own(tmp_path, [host])
        tls.check()
        assert certificates.covered(tls, ["192.0.2.99", host]) == host
        return certificates.fingerprint(tls)

    first, second = at("192.0.2.7"), at("venue.example")
    assert first != second == at("192.0.2.7")
    monkeypatch.setattr(certificates, "RENEW_BEFORE", timedelta(days=799))
    assert at("192.0.2.7") != second


def test_the_address_shown_is_the_one_that_a_phone_can_reach(monkeypatch):
    machine = {
        "lo": "127.0.0.1",
        "docker0": "172.17.0.1",
        "tun0": "10.8.0.2",
        "eth0": "169.254.3.4",
        "wlan0": "192.168.8.2",
    }
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in machine.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert Network("0.0.0.0", insecure=True).url(7421) == "http://192.168.8.2:7421"
