import pytest

from accounts import throttle
from accounts.refusals import TooFast


def test_a_costly_use_counts_as_several(limit):
    limit("move", 10)
    throttle.spend("move", "ann", cost=6)
    throttle.spend("move", "ann", cost=4)
    with pytest.raises(TooFast):
        throttle.spend("move", "ann")


@pytest.mark.parametrize(
    ("address", "network"),
    [
        ("192.0.2.7", "192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("2001:db8:1:2:aaaa::1", "2001:db8:1:2::/64"),
        ("fe80::1%eth0", "fe80::/64"),
        (None, ""),
    ],
)
def test_an_ipv6_address_counts_with_its_whole_network(address, network):
    assert throttle.network_of(address) == network
