"""Where the server listens, and the addresses by which other devices reach it."""

import socket
from ipaddress import IPv4Address, IPv4Network

import ifaddr

EVERY_INTERFACE = ("0.0.0.0", "::")  # noqa: S104
LOOPBACK = ("127.0.0.1", "localhost", "::1")
# Home routers hand out the first range. The last is mostly taken by virtual machines and containers.
LIKELIEST_FIRST = [IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"), IPv4Network("172.16.0.0/12")]


def listen(host: str, port: int, *, beside_others: bool = False) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::", reuse_port=beside_others)
    # Connections inherit this. Without it, a reply written in two parts waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_hosts(host: str) -> list[str]:
    """What other devices may call a server that listens on `host`, the likeliest first. No packet is sent."""
    if host in LOOPBACK:
        return []
    if host not in EVERY_INTERFACE:
        return [in_url(host)]
    found = [IPv4Address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    usable = [address for address in found if not address.is_loopback and not address.is_link_local]
    usable.sort(key=lambda address: [address not in network for network in LIKELIEST_FIRST])
    return [str(address) for address in usable]


def in_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host
