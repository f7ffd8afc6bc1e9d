"""The DNS records of the replicas."""

import time

from dnslib import QTYPE, RCODE, RR, A, DNSRecord
from dnslib.server import BaseResolver, DNSHandler


class Records(BaseResolver):
    def __init__(self, name: str) -> None:
        self.name = name
        # Each list of hosts, with the time from which it is the answer.
        self.versions: list[tuple[float, list[str]]] = []

    def reset(self, hosts: list[str]) -> None:
        self.versions = [(time.monotonic(), hosts)]

    def change(self, hosts: list[str], delay: float) -> None:
        """The old answer is given for `delay` seconds more, as by a cache."""
        self.versions.append((time.monotonic() + delay, hosts))

    def resolve(self, request: DNSRecord, handler: DNSHandler) -> DNSRecord:
        reply = request.reply()
        if request.q.qname != self.name:
            reply.header.rcode = RCODE.NXDOMAIN
        elif request.q.qtype == QTYPE.A:
            now = time.monotonic()
            _, hosts = max((since, hosts) for since, hosts in self.versions if since <= now)
            reply.add_answer(*(RR(request.q.qname, ttl=30, rdata=A(host)) for host in hosts))
        return reply
