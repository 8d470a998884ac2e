"""The system's permission to use a camera."""

import sys
import threading
from importlib import import_module

import cv2

NOT_ASKED, ALLOWED = 0, 3  # of AVAuthorizationStatus; the others are refusals
WAITING = "is waiting for permission. Press Allow in the window that macOS shows."
MAC_SETTING = (
    "Open System Settings, Privacy & Security, Camera, and switch on the program that you start "
    "Tableside from, such as Terminal. Then start that program again."
)
# For a camera that won't open, on the systems that don't say why.
WHERE_TO_ALLOW = {
    "win32": "Under Settings, Privacy & security, Camera, desktop apps must be allowed to use it.",
    "linux": "Your account may need to be in the video group.",
}.get(sys.platform, "")

_wanted = threading.Event()


def obstacle() -> str:
    """Why macOS gives no camera, to follow a camera's name. Other systems don't say."""
    if sys.platform != "darwin":
        return ""
    system = import_module("AVFoundation")
    status = system.AVCaptureDevice.authorizationStatusForMediaType_(system.AVMediaTypeVideo)
    if status == NOT_ASKED:
        _wanted.set()
        ask_if_wanted()
        return WAITING
    return "" if status == ALLOWED else f"is blocked by macOS. {MAC_SETTING}"


def ask_if_wanted() -> None:
    """OpenCV can show macOS's question only from the main thread, so that must call this."""
    if _wanted.is_set() and threading.current_thread() is threading.main_thread():
        _wanted.clear()
        cv2.VideoCapture(0, cv2.CAP_AVFOUNDATION).release()  # asks, and returns without the answer
