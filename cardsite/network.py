"""The addresses at which a listening server can be reached."""

import ipaddress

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
    found = {ip.ip for card in ifaddr.get_adapters() for ip in card.ips if isinstance(ip.ip, str)}
    usable = [ip for ip in found if not is_loopback(ip) and not ip.startswith("169.254.")]
    # Home routers hand out 192.168.x.x; 172.x.x.x is usually a bridge for containers.
    return sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip.startswith("172."), ip))
