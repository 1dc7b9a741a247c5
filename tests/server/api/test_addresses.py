from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from yazdah.server.api import addresses

ADAPTERS = {
    "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
    "Wi-Fi": "10.0.0.7",
    "docker0": "172.17.0.1",
    "tun0": "10.8.0.2",
    "lo": "127.0.0.1",
}


@pytest.mark.parametrize(
    ("route", "first"), [("10.0.0.7", "10.0.0.7"), ("10.8.0.2", "192.168.56.1"), (None, "192.168.56.1")]
)
def test_the_default_route_comes_first_unless_it_is_a_tunnel_and_nothing_is_sent(monkeypatch, route, first):
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in ADAPTERS.items()
    ]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(addresses, "socket", sockets := MagicMock())
    probe = sockets.socket.return_value.__enter__.return_value
    probe.getsockname.return_value = (route, 50000)
    probe.connect.side_effect = None if route else OSError("Network is unreachable")
    urls = addresses.network_urls("0.0.0.0", 8011)
    assert (urls[0], len(urls)) == (f"http://{first}:8011", 4)
    sockets.socket.assert_called_once_with(sockets.AF_INET, sockets.SOCK_DGRAM)
    assert {call[0] for call in probe.method_calls} <= {"connect", "getsockname"}
