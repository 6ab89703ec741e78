"""Runs Aider's own interactive chat, with a handoff as its first message.

Usage: python driver.py <request.json> [aider flags]

Aider's `--message` and `--load` would run a leading slash command, and `main(return_coder=True)`
would answer every question with yes. So this calls plain `main()` and steps in when the chat is
about to ask for input.
"""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from importlib import metadata
from pathlib import Path
from typing import Any

from aider.coders import Coder
from aider.io import InputOutput
from aider.main import main

from observer import Observer
from patching import wrapped
from sliced_reads import HTTPCORE_VERSION, sliced_reads


def interruptible(
    original: Callable[..., Iterator[str]], *args: Any, **kwargs: Any
) -> Iterator[str]:
    with sliced_reads():
        yield from original(*args, **kwargs)


def chat(request: dict[str, Any], flags: list[str], slices: bool) -> int | str | None:
    observer = Observer(request["conversation"])
    delivered = False

    def run(
        original: Callable[..., Any],
        coder: Any,
        with_message: str | None = None,
        preproc: bool = True,
    ) -> Any:
        nonlocal delivered
        if with_message is None and not delivered:
            delivered = observer.literal = True
            coder.done_messages = request["history"] or coder.done_messages
            try:
                original(coder, request["text"], preproc=False)
            except KeyboardInterrupt:
                coder.keyboard_interrupt()
        return original(coder, with_message, preproc)

    with ExitStack() as stack:
        for name in ("append_chat_history", "user_input", "ai_output"):
            stack.enter_context(wrapped(InputOutput, name, getattr(observer, name)))
        if slices:
            stack.enter_context(wrapped(Coder, "send", interruptible))
        stack.enter_context(wrapped(Coder, "send", observer.send))
        stack.enter_context(wrapped(Coder, "run", run))
        status = main(flags)
    return (
        status if delivered else "Aider ended before its chat began, so the handoff was not sent."
    )


if __name__ == "__main__":
    needs_slices = sys.platform == "win32" and metadata.version("httpcore") == HTTPCORE_VERSION
    sys.exit(
        chat(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")), sys.argv[2:], needs_slices)
    )
