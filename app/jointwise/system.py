"""What the operating system must provide. Qt aborts without it, so this is checked before Qt starts."""

import ctypes
import os
import sys

from jointwise.errors import JointwiseError

# Each library, with the Debian and Ubuntu package that holds it.
_FOR_EVERYTHING = {
    "libGL.so.1": "libgl1",
    "libEGL.so.1": "libegl1",
    "libGLESv2.so.2": "libgles2",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_FOR_X11 = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def require_libraries(window: bool = False) -> None:
    needed = _FOR_EVERYTHING | (_FOR_X11 if window else {}) if sys.platform == "linux" else {}
    missing = {name: package for name, package in needed.items() if not _loads(name)}
    if missing:
        raise JointwiseError(
            f"System libraries are missing: {', '.join(missing)}. "
            f"On Debian or Ubuntu, run: sudo apt install {' '.join(missing.values())}"
        )


def has_display() -> bool:
    if sys.platform != "linux":
        return True
    return not _uses_x11() or _x_server_answers()


def require_window() -> None:
    if not has_display():
        raise JointwiseError(
            "There is no display to open a window on. Run this on a desktop, or use "
            "`jointwise live --headless` or `jointwise analyze`."
        )
    require_libraries(window=_uses_x11())


def _uses_x11() -> bool:
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    return platform == "xcb"


def _x_server_answers() -> bool:
    """DISPLAY is often left over from a server that has gone, as in an old terminal multiplexer."""
    if not os.environ.get("DISPLAY"):
        return False
    if not _loads("libxcb.so.1"):
        return True  # The check of the libraries says more.
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    failed = xcb.xcb_connection_has_error(connection)
    xcb.xcb_disconnect(connection)
    return not failed


def _loads(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True
