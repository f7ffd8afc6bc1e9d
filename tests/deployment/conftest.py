"""What docker-compose.yml starts, as processes on loopback."""

from contextlib import ExitStack

import pytest
import yaml
from dnslib.server import DNSLogger, DNSServer
from dnslib.zoneresolver import ZoneResolver

from support import ROOT, Program, Replica, wait_for

HOSTS = ["127.0.0.2", "127.0.0.3"]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


@pytest.fixture(scope="session")
def dns():
    """Answers for the service that is built from the Dockerfile, as Docker would."""
    assert is_isolated(), "use tests/deployment/run"
    (name,) = (name for name, service in SERVICES.items() if "build" in service)
    zone = "\n".join(f"{name}. 600 IN A {host}" for host in HOSTS)
    server = DNSServer(ZoneResolver(zone), "127.0.0.1", logger=DNSLogger(logf=lambda _: None))
    server.start_thread()
    yield
    server.stop()


def is_isolated():
    with open("/etc/resolv.conf") as file:
        return file.read() == (ROOT / "tests/deployment/resolv.conf").read_text()


@pytest.fixture
def replicas(dns, tmp_path):
    with ExitStack() as stack:
        replicas = [stack.enter_context(Replica(tmp_path, host)) for host in HOSTS]
        wait_for(lambda: all(replica.health().returncode == 0 for replica in replicas))
        yield replicas


@pytest.fixture
def haproxy(replicas, tmp_path):
    # HAProxy binds every address, which the replicas' own on the same port would forbid.
    variables = SERVICES["haproxy"]["environment"] | {"BIND": "127.0.0.1"}
    command = ["haproxy", "-db", "-f", ROOT / "deploy/haproxy.cfg"]
    with Program(tmp_path / "haproxy", *command, **variables) as haproxy:
        wait_for(lambda: haproxy.process.poll() or haproxy.count("is UP") >= len(HOSTS))
        assert haproxy.process.poll() is None
        yield haproxy
