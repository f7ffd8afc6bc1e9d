"""The programs under test, and ways to wait for them."""

import json
import os
import subprocess
import time
import urllib.request
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

ROOT = Path(__file__).resolve().parents[2]
BINARIES = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target")) / "debug"
ENVIRONMENT = {"PATH": os.environ["PATH"]}
BALANCER = "127.0.0.1:50051"
# Only a failing test waits this long.
TIMEOUT = 60

T = TypeVar("T")


def wait_for(condition: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + TIMEOUT
    while not (value := condition()):
        assert time.monotonic() < deadline, f"the condition was still false after {TIMEOUT} s"
        time.sleep(0.05)
    return value


def get(url: str) -> str:
    """The body of the page, or an empty string if the request fails."""
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(url, timeout=TIMEOUT) as response:
            return response.read().decode()
    except OSError:
        return ""


def run(
    *command: str | Path, check: bool = False, **options: object
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        command,
        check=check,
        capture_output=True,
        text=True,
        timeout=TIMEOUT,
        env=ENVIRONMENT,
        **options,
    )


def compose_services(env_file: Path | str = os.devnull, **variables: str) -> dict[str, dict]:
    """The services as Compose resolves them, with these variables set in its shell."""
    settings = [f"{name}={value}" for name, value in variables.items()]
    command = ["docker-compose", "--env-file", env_file, "config", "--format", "json"]
    config = run("env", *settings, *command, cwd=ROOT)
    assert (config.returncode, config.stderr) == (0, "")
    # The output is a compose file again, in which each literal $ is doubled.
    return json.loads(config.stdout.replace("$$", "$"))["services"]


class Program:
    """A process that is killed at the end of a `with`. Its standard error goes to a file."""

    def __init__(
        self, log: Path, *command: str | Path, stdout: int | None = None, **variables: str
    ) -> None:
        self.log = log
        with log.open("w") as file:
            self.process = subprocess.Popen(
                command, stdout=stdout or file, stderr=file, text=True, env=ENVIRONMENT | variables
            )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.wait()
        print(self.log.name, self.log.read_text()[-2000:], sep="\n")

    def count(self, text: str) -> int:
        return self.log.read_text().count(text)


class Replica(Program):
    """A server on port 50051 of a loopback address. Its log is in `folder`."""

    def __init__(self, folder: Path, host: str, **variables: str) -> None:
        self.host, self.address = host, f"{host}:50051"
        flags = ["--listen", self.address, "--cache-dir", folder]
        variables = {"STARTRACE_GRACE": "5m"} | variables
        super().__init__(folder / host, BINARIES / "startrace-server", *flags, **variables)

    def is_searching(self) -> bool:
        return "startrace_searches_running 1" in get(f"http://{self.address}/metrics")

    def health(self) -> subprocess.CompletedProcess[str]:
        return run(BINARIES / "startrace", "health", "--server", self.address)

    def wait_until_ready(self) -> None:
        wait_for(lambda: self.health().returncode == 0)
