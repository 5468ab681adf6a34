"""Requests to an address that a school's admin gave. None may reach the operator's network."""

import asyncio
import socket
import ssl
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any

import httpx
from django.conf import settings
from django.core.exceptions import ValidationError

TIMEOUT_SECONDS = 15
_CONNECT_SECONDS = 5  # to each of a host's addresses
_MAX_BYTES = 10 * 1024**2
_NAT64 = ip_network("64:ff9b::/96")


class Refused(httpx.TransportError):
    pass


def validate_address(url: str) -> None:
    """For a form's field. It looks the host up, and makes no connection."""
    try:
        allowed_addresses(url)
    except Refused as error:
        raise ValidationError(str(error)) from None


def request(method: str, url: str, *, read_body: bool = True, **options: Any) -> httpx.Response:
    """Like `httpx.request`, with no redirects. Every failure is an `httpx.HTTPError`."""
    addresses = allowed_addresses(url)
    message = httpx.Request(method, url, **options)
    # httpx times each read, so alone it would wait for ever on a reply that trickles.
    try:
        return asyncio.run(asyncio.wait_for(_send(message, addresses, read_body), TIMEOUT_SECONDS))
    except TimeoutError:
        raise httpx.ReadTimeout(f"No reply came in {TIMEOUT_SECONDS} seconds.") from None


async def _send(message: httpx.Request, addresses: list[str], read_body: bool) -> httpx.Response:
    url = message.url
    message.headers["Accept-Encoding"] = "identity"
    message.extensions = {
        "sni_hostname": url.raw_host.decode(),  # the certificate is checked against the name
        "timeout": {"connect": _CONNECT_SECONDS},
    }
    async with httpx.AsyncHTTPTransport(verify=_tls()) as transport:
        for address in addresses:
            message.url = url.copy_with(host=address)
            try:
                reply = await transport.handle_async_request(message)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if address == addresses[-1]:
                    raise
            else:
                break
        message.url, body = url, await _body(reply) if read_body else b""
    reply.headers.pop("Content-Encoding", None)  # what was not asked for is not unpacked
    return httpx.Response(reply.status_code, headers=reply.headers, content=body, request=message)


@cache  # reading the certificates costs more than a request does
def _tls() -> ssl.SSLContext:
    return httpx.create_ssl_context()


async def _body(reply: httpx.Response) -> bytes:
    body = bytearray()
    async for chunk in reply.aiter_raw():
        body += chunk
        if len(body) > _MAX_BYTES:
            raise Refused(f"The reply is over {_MAX_BYTES // 1024**2} MB.")
    return bytes(body)


def allowed_addresses(url: str) -> list[str]:
    """The host's IP addresses, all checked. Connect to these, as a name can change its answer."""
    try:
        target = httpx.URL(url)
        is_web = target.scheme in ("http", "https") and (target.port or 0) in range(2**16)
        if not (is_web and target.host) or target.userinfo:
            raise Refused("Give an address such as https://example.org/path, with no password.")
        found = socket.getaddrinfo(target.raw_host, None, type=socket.SOCK_STREAM)
    except (httpx.InvalidURL, OSError, UnicodeError):
        raise Refused("That host could not be found.") from None
    addresses = list(dict.fromkeys(str(info[4][0]) for info in found))
    for address in map(_unwrapped, addresses):
        if any(address in network for network in settings.PRIVATE_NETWORKS):
            continue
        if not _is_public(address):
            raise Refused(
                "That is a private address. Whoever runs Axiom can allow it with "
                "AXIOM_PRIVATE_NETWORKS."
            )
        if target.scheme != "https":
            raise Refused("A public address must start with https://.")
    return addresses


def _unwrapped(text: str) -> IPv4Address | IPv6Address:
    """An IPv6 address can stand for an IPv4 one."""
    address = ip_address(text)
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address.sixtofour or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    site_local = isinstance(address, IPv6Address) and address.is_site_local
    return address.is_global and not (address.is_multicast or address.is_reserved or site_local)
