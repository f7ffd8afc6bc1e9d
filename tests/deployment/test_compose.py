"""The replicas, HAProxy and Prometheus, set up as Compose sets them up with or without a token."""

import json
from pathlib import Path

import pytest

from callers import JSON, JSON_REQUEST, http_connection
from support import BALANCER, BINARIES, Program, Replica, compose_services, get, run, wait_for

PROMETHEUS = "127.0.0.1:9090"
# These characters are special to a shell, printf, YAML or Compose.
TOKEN = "-s3$cret'\"\\n%s#`*`"


@pytest.fixture(
    params=[{}, {"STARTRACE_TOKEN": ""}, {"STARTRACE_TOKEN": TOKEN}], ids=["unset", "empty", "set"]
)
def shell_variables(request: pytest.FixtureRequest) -> dict[str, str]:
    """The environment of `docker compose up`."""
    return request.param


@pytest.fixture
def token(shell_variables: dict[str, str]) -> str:
    return shell_variables.get("STARTRACE_TOKEN", "")


@pytest.fixture
def services(shell_variables: dict[str, str]) -> dict[str, dict]:
    return compose_services(**shell_variables)


@pytest.fixture
def variables(services: dict[str, dict]) -> dict[str, str]:
    return services["replicas"]["environment"]


def find_path_status(address: str, token: str) -> int:
    authorization = {"authorization": f"Bearer {token}"} if token else {}
    with http_connection(address) as connection:
        connection.request("POST", "/v1/find-path", JSON_REQUEST, JSON | authorization)
        return connection.getresponse().status


def start_prometheus(service: dict, folder: Path) -> Program:
    """Runs the service's own command, with the paths in its container replaced by local ones."""
    local_paths = {
        volume["target"]: volume["source"] if volume["type"] == "bind" else folder / "data"
        for volume in service["volumes"]
    }
    flags_and_paths = (argument.split("=") for argument in service["command"])
    flags = [f"{flag}={local_paths[path]}" for flag, path in flags_and_paths]
    command = [*service["entrypoint"], *flags, f"--web.listen-address={PROMETHEUS}"]
    return Program(folder / "prometheus", *command, **service["environment"])


def call_count_by_replica() -> dict[str, str]:
    page = get(f"http://{PROMETHEUS}/api/v1/query?query=startrace_calls_total")
    results = json.loads(page)["data"]["result"] if page else []
    return {series["metric"]["instance"]: series["value"][1] for series in results}


def test_a_call_needs_the_token_if_there_is_one(haproxy: Program, token: str) -> None:
    assert find_path_status(BALANCER, token) == 200
    for wrong_token in ["", "wrong"]:
        assert find_path_status(BALANCER, wrong_token) == (401 if token else 200)
    assert bool(get(f"http://{BALANCER}/metrics")) == (not token)


def test_the_health_checks_pass(
    replicas: list[Replica], haproxy: Program, variables: dict[str, str]
) -> None:
    # Docker runs the image's health check with the container's variables.
    settings = [f"{name}={value}" for name, value in variables.items()]
    for replica in replicas:
        health = run(
            "env", *settings, BINARIES / "startrace", "health", "--server", replica.address
        )
        assert health.returncode == 0, health.stderr
    assert get(f"http://{BALANCER}/balancer-ready")


def test_prometheus_finds_and_scrapes_each_replica(
    replicas: list[Replica], services: dict[str, dict], token: str, tmp_path: Path
) -> None:
    for replica in replicas:
        assert find_path_status(replica.address, token) == 200
    with start_prometheus(services["prometheus"], tmp_path):
        wait_for(lambda: call_count_by_replica() == {replica.address: "1" for replica in replicas})


def test_the_token_may_come_from_an_env_file(tmp_path: Path) -> None:
    env_file = tmp_path / ".env"
    env_file.write_text("STARTRACE_TOKEN=secret\n")
    services = compose_services(env_file)
    for name in ["replicas", "prometheus"]:
        assert services[name]["environment"]["STARTRACE_TOKEN"] == "secret"
