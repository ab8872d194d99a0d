"""Stands between a program and its display, and can put the display back as it was.

A forked snapshot of a program is of use only with the windows that it had then. Those are made again by sending its
requests once more, on a new connection, which gets the same identifiers and the same sequence numbers as the old.
"""

import contextlib
import os
import select
import socket
import struct
from pathlib import Path
from typing import NoReturn

MARK = struct.Struct("qq")  # bytes of requests, and the number of their replies
NO_MARK = MARK.pack(-1, -1)


def address_of(number: int) -> bytes:
    return b"\0/tmp/.X11-unix/X%d" % number


class Link:
    """One connection of a program."""

    def __init__(self, client: socket.socket, address: bytes) -> None:
        self.client, self.address = client, address
        self.requests = bytearray()
        self.connect()

    def connect(self) -> None:
        self.server = socket.socket(socket.AF_UNIX)
        self.server.connect(self.address)
        self.unparsed = bytearray()
        self.replies = 0

    def hang_up(self) -> None:
        """Once this returns, the display has forgotten it."""
        with self.server, contextlib.suppress(OSError):
            self.server.shutdown(socket.SHUT_WR)
            while self.server.recv(1 << 16):
                pass

    def hear_server(self) -> bytes:
        heard = self.server.recv(1 << 16)
        self.unparsed += heard
        while len(self.unparsed) >= 32:
            kind, _, _, words = struct.unpack_from("BBHI", self.unparsed)
            if self.replies == 0:  # the greeting
                size = 8 + 4 * struct.unpack_from("H", self.unparsed, 6)[0]
            else:  # an error, a reply, an event or a long event
                size = 32 + (4 * words if kind in (1, 35) else 0)
            if len(self.unparsed) < size:
                break
            del self.unparsed[:size]
            self.replies += kind == 1
        return heard

    def carry(self, source: socket.socket) -> bool:
        with contextlib.suppress(OSError):
            heard = self.hear_server() if source is self.server else self.client.recv(1 << 16)
            if source is self.client:
                self.requests += heard
            (self.client if source is self.server else self.server).sendall(heard)
            return bool(heard)
        return False

    def rewind(self, size: int, replies: int) -> None:
        drain(self.client)
        self.hang_up()
        self.connect()
        del self.requests[size:]
        self.server.sendall(self.requests)
        while self.replies < replies and self.hear_server():
            pass


def drain(source: socket.socket) -> None:
    with contextlib.suppress(BlockingIOError):
        while source.recv(1 << 16, socket.MSG_DONTWAIT):
            pass


class Relay:
    """It works in a process of its own. Any fork of this one may ask it for a mark, or to return to one."""

    def __init__(self, own_number: int, display_number: int) -> None:
        self.address = address_of(own_number)
        with socket.socket(socket.AF_UNIX) as door:
            door.bind(self.address)
            door.listen()
            self.control, orders = socket.socketpair()
            if os.fork() == 0:
                for channel in (3, 4, self.control.detach()):
                    os.close(channel)
                serve(door, orders, address_of(display_number))
            orders.close()

    def mark(self) -> bytes | None:
        """Requires that the program's last request has had a reply."""
        self.control.sendall(NO_MARK)
        mark = self.control.recv(MARK.size)
        return None if mark == NO_MARK else mark

    def rewind(self, mark: bytes) -> None:
        self.control.sendall(mark)
        self.control.recv(MARK.size)
        # What was meant for a later self of this process.
        for name in [each.name for each in Path("/proc/self/fd").iterdir() if each.is_socket()]:
            with socket.fromfd(int(name), socket.AF_UNIX, socket.SOCK_STREAM) as own, contextlib.suppress(OSError):
                if own.getpeername() == self.address:
                    drain(own)


def serve(door: socket.socket, orders: socket.socket, address: bytes) -> NoReturn:
    links: list[Link] = []
    while True:
        ends = {end: link for link in links for end in (link.client, link.server)}
        ready = select.select([*ends, orders, door], [], [])[0][0]
        if ready is door:
            links.append(Link(door.accept()[0], address))
        elif ready is not orders:
            if not ends[ready].carry(ready):
                ends[ready].hang_up()
                ends[ready].client.close()
                links.remove(ends[ready])
        elif not (order := orders.recv(MARK.size)):
            os._exit(0)
        elif order == NO_MARK:
            orders.sendall(MARK.pack(len(links[0].requests), links[0].replies) if len(links) == 1 else NO_MARK)
        else:
            links[0].rewind(*MARK.unpack(order))
            orders.sendall(order)
