"""The address by which other devices reach this server."""

import ipaddress
from urllib.parse import urlsplit

import ifaddr

from yazdah.errors import SetupError
from yazdah.support.text import quoted

__all__: list[str] = []

EVERYWHERE = ("0.0.0.0", "::")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun", "wg")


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
    found = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), not ip.ip.startswith("192.168."), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return [url_of(address, port) for *_, address in sorted(found)]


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
