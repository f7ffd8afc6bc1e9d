"""deploy/haproxy.cfg in front of two replicas."""

import json
import subprocess
from pathlib import Path

from callers import JSON, http_connection
from support import BALANCER, BINARIES, TIMEOUT, Program, Replica, get, run, wait_for

SOLVE = [BINARIES / "startrace", "solve", "--server", BALANCER]
HARD_BOARD_FLAGS = [
    "14,13,15,7,11,12,9,5,6,0,2,1,4,8,10,3",
    "-g",
    "blank-first",
    "--heuristic",
    "misplaced",
]
# This prints far more than the buffers on the way can hold.
LONG_SOLVE = [*SOLVE, *HARD_BOARD_FLAGS, "--max-expansions", "300000", "--max-events", "300000"]


def solve_twenty() -> None:
    """Solves 20 boards over one connection, with no retry that could hide a refusal."""
    batch = run(*SOLVE, "--batch", "-", "-j", "4", "--retry-for", "0", input="152408763\n" * 20)
    assert batch.stderr == "20 boards: 20 shortest\n"


def paused_client(folder: Path) -> Program:
    """A client that is blocked in the middle of a stream until its output is read."""
    return Program(folder / "client", *LONG_SOLVE, stdout=subprocess.PIPE)


def searching_replica(replicas: list[Replica]) -> Replica:
    return wait_for(lambda: next(filter(lambda replica: replica.is_searching(), replicas), None))


def assert_same_as_uninterrupted(output: str) -> None:
    # The last line has the time that the search took.
    lines, expected = output.splitlines()[:-1], run(*LONG_SOLVE).stdout.splitlines()[:-1]
    assert len(lines) == len(expected) > 300000
    differences = ((found, wanted) for found, wanted in zip(lines, expected) if found != wanted)
    assert next(differences, None) is None


def test_the_calls_of_one_connection_spread_over_both_replicas(
    replicas: list[Replica], haproxy: Program
) -> None:
    solve_twenty()
    assert all(replica.count("search finished") > 0 for replica in replicas)
    assert haproxy.count("is DOWN") == 0


def test_one_port_carries_grpc_and_http_1(haproxy: Program) -> None:
    assert "startrace_searches_running" in get(f"http://{BALANCER}/metrics")
    request = '{"puzzle": {"start": "152408763"}}'
    method = "startrace.v1.SearchService/Solve"
    assert "OUTCOME_SOLVED" in run("grpcurl", "-plaintext", "-d", request, BALANCER, method).stdout


def test_killing_the_replica_in_use_loses_and_repeats_nothing(
    replicas: list[Replica], haproxy: Program, tmp_path: Path
) -> None:
    with paused_client(tmp_path) as client:
        beginning = client.process.stdout.read(100000)
        searching_replica(replicas).process.kill()
        output = beginning + client.process.stdout.read()
        assert client.process.wait(TIMEOUT) == 3
        assert len(client.log.read_text().splitlines()) == 1
    assert_same_as_uninterrupted(output)


def test_a_replica_in_its_grace_period_ends_its_calls_and_gets_no_more(
    replicas: list[Replica], haproxy: Program, tmp_path: Path
) -> None:
    with paused_client(tmp_path) as client:
        leaving = searching_replica(replicas)
        leaving.process.terminate()
        wait_for(lambda: haproxy.count("is DOWN"))
        health = leaving.health()
        assert health.returncode == 4 and "NOT_SERVING" in health.stderr
        solve_twenty()
        assert leaving.count("call refused") == 0
        output = client.process.stdout.read()
    assert leaving.process.wait(TIMEOUT) == 0
    assert leaving.count("outcome=limit_reached") == 1
    assert sum(replica.count("outcome=limit_reached") for replica in replicas) == 1
    assert_same_as_uninterrupted(output)


def test_the_balancer_is_ready_only_with_a_replica(
    replicas: list[Replica], haproxy: Program
) -> None:
    url = f"http://{BALANCER}/balancer-ready"
    assert get(url)
    for replica in replicas:
        replica.process.kill()
    wait_for(lambda: not get(url))
    waiting = run(*SOLVE, "152408763", "--retry-for", "500ms")
    assert waiting.returncode == 4 and "trying again" in waiting.stderr


def test_a_search_ends_when_its_http_1_caller_leaves(
    replicas: list[Replica], haproxy: Program
) -> None:
    # FindPath sends nothing until it ends, and it cannot prove a path for this board.
    start = "14 5 9 2 18/8 23 19 12 17/15 0 10 20 4/6 11 21 1 7/24 3 16 22 13"
    request = {"puzzle": {"start": start, "goal": "blank-first"}, "limits": {"maxTime": "600s"}}
    with http_connection() as caller:
        caller.request("POST", "/v1/find-path", json.dumps(request), JSON)
        replica = searching_replica(replicas)
    wait_for(lambda: replica.count("outcome=cancelled"))
