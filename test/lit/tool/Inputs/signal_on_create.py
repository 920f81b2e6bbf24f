"""signal_on_create.py SIGNAL FOLDER COMMAND...: runs the command, and prints how it ended.

Linux sends it the signal within the very call that creates a file in the folder, so nothing depends on timing.
With a `-` before its name, the command starts with the signal ignored, as under nohup.
"""
import fcntl
import os
import signal
import subprocess
import sys

name, folder, *command = sys.argv[1:]
number = signal.Signals[name.lstrip("-")]
watched = os.open(folder, os.O_RDONLY)


def watch() -> None:
    if number != signal.SIGKILL:
        signal.signal(number, signal.SIG_IGN if name.startswith("-") else signal.SIG_DFL)
    fcntl.fcntl(watched, fcntl.F_SETSIG, number)
    fcntl.fcntl(watched, fcntl.F_NOTIFY, fcntl.DN_CREATE)


status = subprocess.run(command, preexec_fn=watch, pass_fds=[watched]).returncode
print(signal.Signals(-status).name if status < 0 else f"exit {status}")
