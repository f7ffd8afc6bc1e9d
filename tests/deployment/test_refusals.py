"""A refusal that comes before its request has been read reaches the caller through HAProxy."""

import json
from pathlib import Path

import grpc
import pytest

from callers import FIND_PATH, JSON, SOLVE, grpc_channel, http_connection
from support import BALANCER, TIMEOUT, Program, run

TOKEN = {"authorization": "Bearer secret"}
# Larger than the buffers on the way, and than the replicas' memory budget.
LARGE = b" " * (24 << 20)
# A connection reset would only sometimes overtake the status, so each call is repeated.
REPEATS = 10


@pytest.fixture
def variables() -> dict[str, str]:
    return {"STARTRACE_TOKEN": "secret", "STARTRACE_MEMORY": "16MiB"}


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/v1/solve", JSON, 401),
        ("/v1/solve", JSON | {"origin": "http://other.example"}, 403),
        ("/nowhere", JSON, 404),
        ("/v1/solve", TOKEN, 415),
        ("/v1/solve", JSON | TOKEN, 400),
    ],
)
def test_a_json_caller_gets_the_status_and_its_message(
    haproxy: Program, path: str, headers: dict[str, str], status: int
) -> None:
    for _ in range(REPEATS):
        with http_connection() as connection:
            # http.client writes the whole request before it reads.
            connection.request("POST", path, LARGE, headers)
            response = connection.getresponse()
            assert response.status == status
            assert json.load(response)["message"]


@pytest.mark.parametrize(
    ("method", "metadata", "code"),
    [
        (FIND_PATH, {}, grpc.StatusCode.UNAUTHENTICATED),
        ("/no.Service/Call", {}, grpc.StatusCode.UNIMPLEMENTED),
        (SOLVE, TOKEN, grpc.StatusCode.INVALID_ARGUMENT),
    ],
)
def test_a_grpc_caller_gets_the_status(
    haproxy: Program, method: str, metadata: dict[str, str], code: grpc.StatusCode
) -> None:
    with grpc_channel() as channel:
        for size in [10, 100_000, len(LARGE)] * REPEATS:
            with pytest.raises(grpc.RpcError) as refusal:
                call = channel.unary_unary(method)
                call(LARGE[:size], metadata=list(metadata.items()), timeout=TIMEOUT)
            assert refusal.value.code() == code, refusal.value.details()


@pytest.mark.parametrize(
    "flags", [["--http1.1"], ["--http1.1", "-H", "Expect:"], ["--http2-prior-knowledge"]]
)
def test_curl_gets_the_message_over_each_protocol(
    haproxy: Program, tmp_path: Path, flags: list[str]
) -> None:
    (body := tmp_path / "body").write_bytes(LARGE)
    for _ in range(REPEATS):
        curl = run("curl", "-sS", *flags, "--json", f"@{body}", f"{BALANCER}/v1/solve")
        assert (curl.returncode, curl.stderr) == (0, "")
        assert "needs a token" in curl.stdout


def test_a_refusal_by_announced_length_does_not_wait_for_the_body(haproxy: Program) -> None:
    with http_connection() as connection:
        connection.request(
            "POST", "/v1/solve", b"{", JSON | TOKEN | {"content-length": "200000000"}
        )
        assert "128 MiB" in json.load(connection.getresponse())["message"]
