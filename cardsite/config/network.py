"""The addresses at which a listening server can be reached, and by how many."""

import ipaddress
import sys
from contextlib import suppress

import ifaddr


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_addresses(host: str) -> list[str]:
    """What to tell other people, likeliest first, when listening on `host`."""
    if is_loopback(host):
        return []
    if host not in ("0.0.0.0", "::"):
        return [host]
    found = {
        ipaddress.ip_address(ip.ip if isinstance(ip.ip, str) else ip.ip[0])
        for card in ifaddr.get_adapters()
        for ip in card.ips
    }
    usable = [
        str(ip)
        for ip in found
        if not (ip.is_loopback or ip.is_link_local) and (ip.version == 4 or host == "::")
    ]
    # Home routers hand out 192.168.x.x; 172.x.x.x is usually a bridge for containers.
    return sorted(
        usable, key=lambda ip: (":" in ip, not ip.startswith("192.168."), ip.startswith("172."), ip)
    )


def allow_many_sockets() -> None:
    """Each socket is an open file, and a process usually starts with leave to open 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS reports no ceiling, and refuses anything over 10,240.
        wanted = 10_240 if most == resource.RLIM_INFINITY else most
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))
