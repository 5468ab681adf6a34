import socket
from ipaddress import ip_network

import httpx
import pytest
from django.core.exceptions import ValidationError

from axiom.lib import outbound
from tests.local_server import LocalServer


@pytest.fixture
def names(monkeypatch):
    """What each host name resolves to. Nothing is asked of the real DNS."""
    table, resolve = {}, socket.getaddrinfo

    def look_up(host, port, *args, **kwargs):
        host = host.decode() if isinstance(host, bytes) else host
        options = {"type": socket.SOCK_STREAM, "flags": socket.AI_NUMERICHOST}
        return [info for each in table.get(host, [host]) for info in resolve(each, port, **options)]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    return table


@pytest.fixture
def unplugged(names, monkeypatch):
    for method in ("connect", "connect_ex"):
        monkeypatch.setattr(socket.socket, method, lambda *args: pytest.fail("It connected."))


@pytest.fixture
def loopback(names, settings):
    settings.PRIVATE_NETWORKS = [ip_network("127.0.0.1")]


PRIVATE = """127.0.0.1 127.1 2130706433 0x7f000001 0.0.0.0 10.0.0.8 172.16.0.1 192.168.1.1
169.254.0.9 100.64.0.1 224.0.0.1 240.0.0.1 [::1] [::] [fd00::1] [fe80::1] [fec0::1] [ff0e::1]
[::ffff:10.0.0.8] [::10.0.0.8] [64:ff9b::a00:8] [2002:a00:8::]"""


@pytest.mark.parametrize("host", PRIVATE.split())
def test_a_private_address_is_refused_however_it_is_written(unplugged, host):
    with pytest.raises(ValidationError, match="private address"):
        outbound.validate_address(f"https://{host}/hook")


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("https://mixed.example/", "private address"),
        ("http://public.example/", "https://"),
        ("ftp://public.example/", "such as"),
        ("https://user:word@public.example/", "no password"),
        ("https://missing.example/", "could not be found"),
        ("https://public.example:99999/", "such as"),
        ("https://[", "could not be found"),
    ],
)
def test_a_refusal_names_the_cause(unplugged, names, url, cause):
    names.update({"public.example": ["93.184.216.34"]})
    names.update({"mixed.example": ["93.184.216.34", "10.0.0.8"]})
    outbound.validate_address("https://public.example/hook")
    with pytest.raises(ValidationError, match=cause):
        outbound.validate_address(url)


def test_the_operator_opens_one_network_and_no_other(unplugged, settings):
    settings.PRIVATE_NETWORKS = [ip_network("10.1.0.0/16")]
    outbound.validate_address("http://10.1.2.3/hook")
    with pytest.raises(ValidationError, match="AXIOM_PRIVATE_NETWORKS"):
        outbound.validate_address("http://10.2.2.3/hook")


def test_a_request_keeps_its_host_name_and_follows_no_redirect(loopback, names):
    names["school.example"] = ["127.0.0.1"]
    with LocalServer(lambda request: (302, {"a": 1}, {"Location": "/next"})) as server:
        host = f"school.example:{server.server_port}"
        response = outbound.request("POST", f"http://{host}/first?q=1", data={"b": "2"})
    assert (response.status_code, response.json()) == (302, {"a": 1})
    (sent,) = server.requests
    assert (sent.path, sent.headers["Host"], sent.body) == ("/first?q=1", host, b"b=2")


@pytest.mark.parametrize(("reply", "cause"), [(None, "No reply"), ((200, b"x" * 11), "is over")])
def test_a_reply_is_limited_in_time_and_size(loopback, monkeypatch, reply, cause):
    monkeypatch.setattr(outbound, "TIMEOUT_SECONDS", 10 if reply else 0.1)
    monkeypatch.setattr(outbound, "_MAX_BYTES", 10)
    with LocalServer(lambda request: reply) as server, pytest.raises(httpx.HTTPError, match=cause):
        outbound.request("GET", server.url)
