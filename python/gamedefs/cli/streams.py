"""Standard output and error, made to behave on Windows as they do elsewhere."""

import errno
import io
import os
import stat
import sys


def prepare() -> None:
    """Redirected output becomes UTF-8, a console takes colours, and no letter can end the run."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would use its code page, which would garble JSON and differ from that of exported CSV.
            is_settled = stream.isatty() or os.environ.get("PYTHONIOENCODING")
            stream.reconfigure(encoding=None if is_settled else "utf-8", errors="backslashreplace")
    if sys.stdout.isatty() and sys.stdout is sys.__stdout__:
        _allow_colours()


def is_closed_pipe(error: Exception) -> bool:
    """Whether the reader of our output, such as `head`, has had enough."""
    if sys.platform == "win32" and isinstance(error, OSError) and error.args == (errno.EINVAL, "Invalid argument"):
        # That is all that the C library makes of it there.
        return error.filename is None and stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def _allow_colours() -> None:
    """Unless asked, the classic console prints escape sequences as they are."""
    if sys.platform == "win32":
        import ctypes
        import msvcrt
        from ctypes import wintypes

        virtual_terminal_processing = 0x0004
        console, mode = wintypes.HANDLE(msvcrt.get_osfhandle(sys.stdout.fileno())), wintypes.DWORD()
        if ctypes.windll.kernel32.GetConsoleMode(console, ctypes.byref(mode)):
            ctypes.windll.kernel32.SetConsoleMode(console, mode.value | virtual_terminal_processing)
