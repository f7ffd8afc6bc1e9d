"""Callers of the balancer that keep their connection, and never try a call again."""

import http.client
import json
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import grpc

from support import BALANCER, TIMEOUT

SOLVE = "/startrace.v1.SearchService/Solve"
FIND_PATH = "/startrace.v1.SearchService/FindPath"
JSON = {"content-type": "application/json"}

# Solving this board streams a few hundred events.
BOARD = "724506831"
GOAL = b"1 2 3/4 5 6/7 8 0"
# `puzzle {start: BOARD}`, which both requests have as their field 1.
PROTO_REQUEST = b"\x0a\x0b\x0a\x09" + BOARD.encode()
JSON_REQUEST = json.dumps({"puzzle": {"start": BOARD}}).encode()
# The tag of `SolveResponse.result`.
RESULT = b"\x2a"


def grpc_channel() -> grpc.Channel:
    """A channel to the balancer that has its own connection, and never retries."""
    options = [("grpc.enable_retries", 0), ("grpc.use_local_subchannel_pool", 1)]
    return grpc.insecure_channel(BALANCER, options)


def http_connection(address: str = BALANCER) -> closing[http.client.HTTPConnection]:
    return closing(http.client.HTTPConnection(address, timeout=TIMEOUT))


def grpc_unary(channel: grpc.Channel) -> None:
    assert GOAL in channel.unary_unary(FIND_PATH)(PROTO_REQUEST, timeout=TIMEOUT)


def grpc_stream(channel: grpc.Channel) -> None:
    *_, last = channel.unary_stream(SOLVE)(PROTO_REQUEST, timeout=TIMEOUT)
    assert last.startswith(RESULT) and GOAL in last


def json_call(connection: http.client.HTTPConnection, path: str) -> None:
    connection.request("POST", path, JSON_REQUEST, JSON)
    body = connection.getresponse().read()
    assert b"OUTCOME_SOLVED" in body, body[-200:]


@contextmanager
def call_under_way(address: str) -> Iterator[None]:
    """A stream that lasts as long as the `with`, since it is too long for the buffers and not read."""
    puzzle = {"start": "867254301", "heuristic": "HEURISTIC_MISPLACED"}
    request = {"puzzle": puzzle, "detail": "DETAIL_FULL", "maxEvents": 1_000_000}
    with http_connection(address) as connection:
        connection.request("POST", "/v1/solve", json.dumps(request), JSON)
        with connection.getresponse() as response:
            assert response.status == 200
            yield


@contextmanager
def steady_load() -> Iterator[None]:
    """Makes every kind of call over and over during the `with`, and fails if any is lost."""
    stop = threading.Event()
    answered: Counter[str] = Counter()
    lost: list[str] = []

    def repeat(kind: str, call: Callable[[], None]) -> None:
        while not stop.is_set():
            try:
                call()
                answered[kind] += 1
            except (
                AssertionError,
                OSError,
                ValueError,
                grpc.RpcError,
                http.client.HTTPException,
            ) as error:
                lost.append(f"{kind}: {error!r}")
            time.sleep(0.005)

    with grpc_channel() as channel, http_connection() as first, http_connection() as second:
        calls = {
            "gRPC unary": lambda: grpc_unary(channel),
            "gRPC stream": lambda: grpc_stream(channel),
            "JSON unary": lambda: json_call(first, "/v1/find-path"),
            "JSON stream": lambda: json_call(second, "/v1/solve"),
        }
        threads = [threading.Thread(target=repeat, args=pair) for pair in calls.items()]
        for thread in threads:
            thread.start()
        try:
            yield
            assert all(thread.is_alive() for thread in threads)
        finally:
            stop.set()
            for thread in threads:
                thread.join()
    print(dict(answered))
    assert lost[:3] == [], f"{len(lost)} calls were lost"
    assert answered.keys() == calls.keys()
