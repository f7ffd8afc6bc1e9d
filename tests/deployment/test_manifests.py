"""The checks of the compose file and the manifest that need no Docker engine or cluster."""

import pytest

from support import ROOT, compose_services, run


@pytest.fixture(scope="module")
def services() -> list[dict]:
    return list(compose_services().values())


def test_every_file_that_compose_names_exists(services: list[dict]) -> None:
    builds = [service["build"] for service in services if "build" in service]
    volumes = [volume for service in services for volume in service.get("volumes", [])]
    paths = [f"{build['context']}/{build['dockerfile']}" for build in builds]
    paths += [volume["source"] for volume in volumes if volume["type"] == "bind"]
    assert paths and [path for path in paths if not (ROOT / path).is_file()] == []


def test_compose_publishes_on_loopback_only(services: list[dict]) -> None:
    ports = [port for service in services for port in service.get("ports", [])]
    assert {port.get("host_ip") for port in ports} == {"127.0.0.1"}


def test_the_kubernetes_manifest_is_valid() -> None:
    manifest = ROOT / "deploy/kubernetes.yml"
    result = run("kubernetes-validate", "--strict", manifest)
    assert result.returncode == 0, result.stdout + result.stderr
    # The validator only warns of a kind that it does not know, so count the kinds that passed.
    assert result.stdout.count("passed for") == manifest.read_text().count("\nkind:"), result.stdout


def test_haproxy_needs_no_variable_that_compose_does_not_set() -> None:
    variables = compose_services()["haproxy"]["environment"]
    settings = [f"{name}={value}" for name, value in variables.items()]
    check = run("env", *settings, "haproxy", "-c", "-dW", "-f", ROOT / "deploy/haproxy.cfg")
    assert check.returncode == 0, check.stderr
