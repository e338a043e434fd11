"""A program on a real pty, with its screen emulated. POSIX only."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time

import pyte


class Terminal:
    def __init__(self, command, size=(120, 36), **environment):
        self.screen = pyte.Screen(*size)
        self.stream = pyte.ByteStream(self.screen)
        self.output = bytearray()  # adding to bytes would copy it all, inside a timed key
        self.pty, child = pty.openpty()
        self.resize(*size)
        inherited = {k: v for k, v in os.environ.items() if k not in ("COLUMNS", "LINES")}
        self.sent = time.perf_counter()
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=child,
            stdout=child,
            stderr=child,
            env=inherited | {"TERM": "xterm-256color", "COLORTERM": "truecolor"} | environment,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        os.close(child)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.process.kill()
        self.process.wait()
        os.close(self.pty)

    @property
    def text(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.pty, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))

    def send(self, keys):
        self.sent = time.perf_counter()
        data = keys.encode(errors="surrogateescape")
        while data:
            data = data[os.write(self.pty, data) :]

    def burst(self, wait, pause=0.008):
        """Output until it pauses, with times of arrival. Emulating it is slow, so that waits."""
        chunks = []
        while select.select([self.pty], [], [], pause if chunks else wait)[0]:
            try:
                data = os.read(self.pty, 1 << 16)
            except OSError:  # how Linux says that the program has gone
                data = b""
            if not data:
                break
            chunks.append((time.perf_counter(), data))
            self.output += data
        return chunks

    def wait_for(self, wanted, timeout=30):
        """Seconds from the start, or the last keys, until the text or pattern appeared."""
        shows = wanted.search if isinstance(wanted, re.Pattern) else lambda text: wanted in text
        deadline = time.perf_counter() + timeout
        found = self.sent if shows(self.text) else None
        while found is None:
            assert time.perf_counter() < deadline, f"no {wanted!r} in\n{self.text}"
            for arrived, data in self.burst(0.1):
                self.stream.feed(data)
                found = found or (arrived if shows(self.text) else None)
        return found - self.sent

    def wait_for_exit(self, timeout=30):
        """Its exit code. Its output is read meanwhile, or it could not finish."""
        deadline = time.perf_counter() + timeout
        while self.process.poll() is None:
            assert time.perf_counter() < deadline, "it is still running"
            self.burst(0.05)
        self.burst(0)
        return self.process.returncode

    def hang_up(self):
        """As when the terminal's window is closed."""
        with open(os.devnull) as nothing:
            os.dup2(nothing.fileno(), self.pty)

    def settle(self, quiet=0.05):
        for _, data in self.burst(quiet, quiet):
            self.stream.feed(data)
