"""Run a command with loopback as its only network, where the system permits that."""

import fcntl
import os
import shutil
import socket
import struct
import subprocess
import sys

SIOCSIFFLAGS, IFF_UP = 0x8914, 1

if __name__ == "__main__":
    command = sys.argv[1:]
    if command[0] == "--inside":
        with socket.socket() as handle:
            fcntl.ioctl(handle, SIOCSIFFLAGS, struct.pack("16sH22x", b"lo", IFF_UP))
        command = command[1:]
    elif shutil.which("unshare") and subprocess.run(["unshare", "-n", "true"]).returncode == 0:
        command = ["unshare", "-n", sys.executable, __file__, "--inside", *command]
    os.execvp(command[0], command)
