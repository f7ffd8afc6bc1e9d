"""Both replicas are replaced under a steady load, and no call is lost."""

import time
from contextlib import ExitStack
from pathlib import Path
from threading import Timer

import pytest
import yaml

from callers import call_under_way, steady_load
from name_server import Records
from support import ROOT, TIMEOUT, Program, Replica, compose_services, wait_for

DEPLOYMENT = next(yaml.safe_load_all((ROOT / "deploy/kubernetes.yml").read_text()))["spec"]
POD = DEPLOYMENT["template"]["spec"]
(CONTAINER,) = POD["containers"]
POD_VARIABLES = {entry["name"]: entry["value"] for entry in CONTAINER["env"] if "value" in entry}
COMPOSE_SERVICE = compose_services()["replicas"]
COMPOSE_VARIABLES = COMPOSE_SERVICE["environment"]

# How long CoreDNS caches an answer, as kubeadm sets it up.
DNS_CACHE_SECONDS = 30
# The cluster's times are divided by this. HAProxy's and the server's stay as they are.
SPEEDUP = 10


def pre_stop_seconds() -> int:
    hook = CONTAINER.get("lifecycle", {}).get("preStop")
    return int(hook["exec"]["command"][1]) if hook else 0


def shutdown_seconds(variables: dict[str, str]) -> int:
    names = ["STARTRACE_SHUTDOWN_DELAY", "STARTRACE_GRACE"]
    return sum(int(variables.get(name, "0").removesuffix("s")) for name in names)


def wait_for_calls(replicas: list[Replica]) -> None:
    wait_for(lambda: all(replica.count("search finished") > 20 for replica in replicas))


def test_supervisors_wait_for_the_whole_shutdown() -> None:
    needed = pre_stop_seconds() + shutdown_seconds(POD_VARIABLES) + 5
    assert POD["terminationGracePeriodSeconds"] >= needed
    allowed_seconds = int(COMPOSE_SERVICE["stop_grace_period"].removesuffix("s"))
    assert allowed_seconds >= shutdown_seconds(COMPOSE_VARIABLES) + 5


@pytest.mark.parametrize("variables", [POD_VARIABLES], ids=["pod"])
@pytest.mark.parametrize("is_eviction", [False, True], ids=["rollout", "eviction"])
def test_kubernetes_replaces_both_pods(
    replicas: list[Replica], haproxy: Program, dns: Records, tmp_path: Path, is_eviction: bool
) -> None:
    """The steps of the Deployment controller and the kubelet, with the manifest's times."""
    ready = list(replicas)

    def publish() -> None:
        dns.change([pod.host for pod in ready], DNS_CACHE_SECONDS / SPEEDUP)

    with ExitStack() as stack, steady_load():
        wait_for_calls(replicas)
        for old, host in zip(replicas, ["127.0.0.4", "127.0.0.5"]):
            new = stack.enter_context(Replica(tmp_path, host, **POD_VARIABLES))
            new.wait_until_ready()
            ready.append(new)
            publish()
            if not is_eviction:
                time.sleep(DEPLOYMENT.get("minReadySeconds", 0) / SPEEDUP)
            # The controller goes on to the next pod while this one terminates.
            ready.remove(old)
            publish()
            Timer(pre_stop_seconds() / SPEEDUP, old.process.terminate).start()
        assert [old.process.wait(TIMEOUT) for old in replicas] == [0, 0]
        wait_for_calls(ready)


@pytest.mark.parametrize("variables", [COMPOSE_VARIABLES], ids=["compose"])
def test_each_replica_restarts_at_its_address(
    replicas: list[Replica], haproxy: Program, tmp_path: Path
) -> None:
    """DNS never changes, so only health checks tell HAProxy."""
    with ExitStack() as stack, steady_load():
        wait_for_calls(replicas)
        for count, old in enumerate(replicas):
            # An idle replica would exit at once, and HAProxy tries a refused connection elsewhere.
            with call_under_way(old.address):
                old.process.terminate()
                wait_for(lambda count=count: haproxy.count("is DOWN") > count)
            assert old.process.wait(TIMEOUT) == 0
            new = stack.enter_context(Replica(tmp_path, old.host, **COMPOSE_VARIABLES))
            wait_for_calls([new])
