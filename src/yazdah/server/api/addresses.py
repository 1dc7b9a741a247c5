"""The address by which other devices reach this server."""

import ipaddress
import socket
from urllib.parse import urlsplit

import ifaddr

from yazdah.errors import SetupError
from yazdah.support.text import quoted

__all__: list[str] = []

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")
# Reserved for documentation (RFC 5737), so only the default route leads there.
_ELSEWHERE = ("203.0.113.1", 9)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def is_local(host: str) -> bool:
    """Whether this name means something else on every other device."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def network_urls(host: str, port: int) -> list[str]:
    """Where phones can reach a server that listens on `host`, the likeliest first."""
    if host not in EVERYWHERE:
        return [] if is_local(host) else [url_of(host, port)]
    usual = _default_route_address()
    # A VPN may hold the default route, and no phone can reach that.
    found = [
        (
            adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS),
            ip.ip != usual,
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [url_of(address, port) for *_, address in sorted(found)]


def _default_route_address() -> str | None:
    """Connecting a UDP socket sends nothing: it only has the system choose a route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(_ELSEWHERE)
            return str(probe.getsockname()[0])
    except OSError:
        return None


def checked_public_url(url: str) -> str:
    """The URL as a browser writes it in `Origin`."""
    try:
        parts = urlsplit(url.lower())
        usual_port = parts.port == {"http": 80, "https": 443}[parts.scheme]
        if (
            parts.hostname
            and parts.path in ("", "/")
            and not (parts.query or parts.fragment or parts.username)
        ):
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual_port else parts.netloc}"
    except (ValueError, KeyError):
        pass
    raise SetupError(f"--public-url must be like https://cards.example.org, with no path, not {quoted(url)}")
