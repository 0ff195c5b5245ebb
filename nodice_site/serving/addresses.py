"""This machine's port and addresses. Nothing here sends anything to another machine."""

import errno
import os
import socket
from ipaddress import IPv4Address

import ifaddr

from nodice_site.problems import CannotContinue

# Adapters of containers, virtual machines and VPNs, which a classroom's devices can't reach.
VIRTUAL = (
    *("br-", "bridge", "docker", "hyper-v", "lxc", "lxd", "podman", "tailscale", "tap", "tun"),
    *("utun", "vbox", "veth", "virbr", "virtualbox", "vmnet", "vmware", "wg", "wireguard"),
)


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be on the school's network first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL), IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if isinstance(entry.ip, str)
    ]
    found.sort(key=lambda pair: (pair[0], not pair[1].is_private))
    return [str(ip) for _virtual, ip in found if not (ip.is_loopback or ip.is_link_local)]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    short = name.partition(".")[0]
    return [name, short, f"{short}.local"]


def require_free_port(host: str, port: int) -> None:
    """Stop if the port is taken. granian would quietly share it with another No Dice!."""
    with socket.socket() as probe:
        if os.name != "nt":  # Connections left over from the last run don't count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        try:
            probe.bind((host, port))
        except OSError as error:
            in_use = error.errno == errno.EADDRINUSE
            trouble = "is already in use" if in_use else f"cannot be used ({error.strerror})"
            raise CannotContinue(
                f"Port {port} {trouble}, so choose another with --port."
            ) from error
