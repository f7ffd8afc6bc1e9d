"""What docker-compose.yml starts, as processes on loopback."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

import pytest
from dnslib.server import DNSLogger, DNSServer

from name_server import Records
from support import ROOT, Program, Replica, compose_services, wait_for

HOSTS = ["127.0.0.2", "127.0.0.3"]


@pytest.fixture(scope="session")
def name_server() -> Iterator[Records]:
    """Resolves the name of the replicas' service, as Docker's DNS server would."""
    assert is_isolated(), "use tests/deployment/run"
    (name,) = (name for name, service in compose_services().items() if "build" in service)
    records = Records(name)
    server = DNSServer(records, "127.0.0.1", logger=DNSLogger(logf=lambda _: None))
    server.start_thread()
    yield records
    server.stop()


def is_isolated() -> bool:
    with open("/etc/resolv.conf") as file:
        return file.read() == (ROOT / "tests/deployment/resolv.conf").read_text()


@pytest.fixture
def dns(name_server: Records) -> Records:
    name_server.reset(HOSTS)
    return name_server


@pytest.fixture
def variables() -> dict[str, str]:
    """The replicas' environment, for a test to override."""
    return {}


@pytest.fixture
def replicas(dns: Records, variables: dict[str, str], tmp_path: Path) -> Iterator[list[Replica]]:
    with ExitStack() as stack:
        replicas = [stack.enter_context(Replica(tmp_path, host, **variables)) for host in HOSTS]
        for replica in replicas:
            replica.wait_until_ready()
        yield replicas


@pytest.fixture
def haproxy(replicas: list[Replica], tmp_path: Path) -> Iterator[Program]:
    # By default HAProxy binds every address, but the replicas already have that port on theirs.
    variables = compose_services()["haproxy"]["environment"] | {"BIND": "127.0.0.1"}
    command = ["haproxy", "-db", "-f", ROOT / "deploy/haproxy.cfg"]
    with Program(tmp_path / "haproxy", *command, **variables) as haproxy:
        wait_for(lambda: haproxy.process.poll() or haproxy.count("is UP") >= len(HOSTS))
        assert haproxy.process.poll() is None
        yield haproxy
