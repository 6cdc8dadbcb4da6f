"""Running a command as if the user had typed it, with the same terminal, signals and status."""

import errno
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress

if sys.platform == "win32":

    def run(command: Sequence[str], on_start: Callable[[], None]) -> int:
        """Run the command and return its exit status. Raises OSError if it cannot start."""
        # The console tells the command of Ctrl+C itself.
        for number in (signal.SIGINT, signal.SIGBREAK):
            signal.signal(number, lambda number, frame: None)
        program = shutil.which(command[0]) or command[0]  # also finds npm.cmd
        process = subprocess.Popen([program, *command[1:]], close_fds=False)
        on_start()
        return process.wait()

    def exit_like(status: int) -> int:
        return status - (1 << 32) if status >= 1 << 31 else status

else:
    import resource

    _KEYS = (signal.SIGINT, signal.SIGQUIT, signal.SIGTSTP)
    _TERMINAL_USE = (signal.SIGTTIN, signal.SIGTTOU)  # sent to a whole job in the background
    _PASSED = (
        *_KEYS,
        *_TERMINAL_USE,
        signal.SIGHUP,
        signal.SIGTERM,
        signal.SIGUSR1,
        signal.SIGUSR2,
        signal.SIGALRM,
    )

    def run(command: Sequence[str], on_start: Callable[[], None]) -> int:
        """Run the command. Return its exit status, or minus the signal that ended it."""
        # A signal that is ignored, as under nohup, stays ignored for the command too.
        passed = {number for number in _PASSED if signal.getsignal(number) != signal.SIG_IGN}
        signal.signal(signal.SIGCHLD, lambda number, frame: None)  # macOS drops it otherwise
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {*passed, signal.SIGCHLD})

        def start(words: Sequence[str]) -> subprocess.Popen[bytes]:
            def unblock() -> None:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)

            return subprocess.Popen(words, close_fds=False, env=_environment(), preexec_fn=unblock)

        try:
            process = start(command)
        except OSError as error:
            if error.errno != errno.ENOEXEC:
                raise
            process = start(["/bin/sh", "-c", '"$@"', "sh", *command])  # a script with no #! line
        _release_streams()
        on_start()
        process.returncode = _wait(process.pid, {*passed, signal.SIGCHLD})
        return process.returncode

    def _release_streams() -> None:
        """Close this process's copies of the standard streams, or a pipe would never end."""
        with suppress(OSError):
            null = os.open(os.devnull, os.O_RDWR)
            for stream in (0, 1, 2):
                os.dup2(null, stream)

    def _wait(pid: int, numbers: set[signal.Signals]) -> int:
        """Forward signals until the command ends. This process stops only when the command does."""
        is_asked_to_stop = False
        while True:
            changed, status = os.waitpid(pid, os.WNOHANG | os.WUNTRACED)
            if not changed:
                number, command_has_it = _next_signal(numbers, pid)
                is_asked_to_stop |= number == signal.SIGTSTP
                if number not in (signal.SIGCHLD, *_TERMINAL_USE) and not command_has_it:
                    with suppress(OSError):  # it may have become another user
                        os.kill(pid, number)
            elif not os.WIFSTOPPED(status):
                return os.waitstatus_to_exitcode(status)
            # Whoever sent SIGSTOP to the command alone will also continue it alone.
            elif os.WSTOPSIG(status) != signal.SIGSTOP or is_asked_to_stop or _is_stop_pending():
                is_asked_to_stop = False
                _stop_like(os.WSTOPSIG(status))
                with suppress(OSError):
                    os.kill(pid, signal.SIGCONT)

    def _is_stop_pending() -> bool:
        return signal.SIGTSTP in signal.sigpending()

    def _stop_like(number: int) -> None:
        """Stop this process with the command's signal, and return once it is continued."""
        os.kill(os.getpid(), number)
        mask = signal.pthread_sigmask(signal.SIG_UNBLOCK, {number})
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def exit_like(status: int) -> int:
        """Die of the command's signal, so that a shell's loop or `make` stops as it would have."""
        if status < 0:
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            with suppress(OSError):  # SIGKILL takes no handler
                signal.signal(-status, signal.SIG_DFL)
            os.kill(os.getpid(), -status)
            signal.pthread_sigmask(signal.SIG_UNBLOCK, {-status})
        return 128 - status if status < 0 else status

    def _next_signal(numbers: set[signal.Signals], pid: int) -> tuple[int, bool]:
        """Wait for a signal. Return it, and whether the command has received it too.

        That is so if the terminal or the command sent it, since they signal the whole job.
        """
        if sys.platform == "linux":
            info = signal.sigwaitinfo(numbers)
            is_key = info.si_signo in _KEYS and info.si_code > 0
            return info.si_signo, is_key or info.si_pid == pid
        number = signal.sigwait(numbers)
        with suppress(OSError), open("/dev/tty", "rb", buffering=0) as terminal:
            return number, number in _KEYS and os.tcgetpgrp(terminal.fileno()) == os.getpgrp()
        return number, False

    def _environment() -> dict[bytes, bytes]:
        """Return the environment without the LC_CTYPE that Python adds in the C locale."""
        environment = dict(os.environb)
        with suppress(OSError), open("/proc/self/environ", "rb") as file:
            given = [pair.partition(b"=") for pair in file.read().split(b"\0")]
            environment.pop(b"LC_CTYPE", None)
            environment.update({name: value for name, _, value in given if name == b"LC_CTYPE"})
        return environment
