import pytest

from web.server import listen


@pytest.mark.parametrize(("lan", "address"), [(False, "127.0.0.1"), (True, "0.0.0.0")])
def test_the_server_listens_on_loopback_unless_told_otherwise(lan, address):
    with listen(0, lan) as listener:
        assert listener.getsockname()[0] == address


def test_a_busy_port_is_explained(tableside):
    with listen(0, lan=False) as taken:
        result = tableside("serve", "--port", taken.getsockname()[1], status=2)
    assert "choose another with --port" in result.stderr
