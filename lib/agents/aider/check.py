"""Exits with a message unless this interpreter is one that driver.py was written for."""

import sys
from importlib import metadata

AIDER_VERSION = "0.86.2"


def problem() -> str:
    major, minor = sys.version_info[:2]
    if not (3, 10) <= (major, minor) <= (3, 12):
        return f"is Python {major}.{minor}, not 3.10 to 3.12"
    try:
        version = metadata.version("aider-chat")
    except metadata.PackageNotFoundError:
        return f"does not have aider-chat=={AIDER_VERSION}"
    return "" if version == AIDER_VERSION else f"has aider-chat {version}, not {AIDER_VERSION}"


if __name__ == "__main__":
    found = problem()
    sys.exit(f"CONTEXT_BRIDGE_AIDER_PYTHON ({sys.executable}) {found}." if found else 0)
