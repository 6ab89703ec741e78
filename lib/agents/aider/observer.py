"""Records who wrote which bytes of Aider's Markdown history. history.ts reads the records.

A record holds no text, so the history stays the only copy of the chat:
{"v": 1, "conversation": "…", "time": 1, "role": "assistant", "start": 310, "end": 329,
 "sha256": "…", "complete": true}
"""

import hashlib
import json
import os
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

SUFFIX = ".contextbridge.jsonl"


def size(path: Path) -> int:
    return path.stat().st_size if path.exists() else 0


class Observer:
    """Each method wraps the one of the same name in Aider's `InputOutput` or `Coder`."""

    def __init__(self, conversation: str) -> None:
        self.conversation = conversation
        # True while a handoff is delivered: its text is never a command, whatever it starts with.
        self.literal = False
        self.role = "tool"
        self.reply: tuple[int, int] | None = None

    def record(
        self, history: Path, role: str, span: tuple[int, int], complete: bool = True, **more: bool
    ) -> None:
        start, end = span
        with history.open("rb") as file:
            file.seek(start)
            digest = hashlib.sha256(file.read(end - start)).hexdigest()
        fields = {
            "role": role,
            "start": start,
            "end": end,
            "sha256": digest,
            "complete": complete,
            **more,
        }
        now = time.time_ns() // 1_000_000
        flags = os.O_WRONLY | os.O_APPEND | os.O_CREAT | getattr(os, "O_NOFOLLOW", 0)
        with open(os.open(f"{history}{SUFFIX}", flags, 0o600), "a", encoding="utf-8") as file:
            # The leading newline ends any line that a killed driver left half written.
            file.write(
                "\n"
                + json.dumps({"v": 1, "conversation": self.conversation, "time": now, **fields})
            )

    def append_chat_history(
        self, original: Callable[..., None], io: Any, *args: Any, **kwargs: Any
    ) -> None:
        role, self.role = self.role, "tool"
        if io.chat_history_file is None:
            return
        start = size(io.chat_history_file)
        original(io, *args, **kwargs)
        # Aider drops its history file when a write fails.
        if io.chat_history_file is None:
            return
        span = (start, size(io.chat_history_file))
        if role == "assistant":
            self.reply = span
        else:
            self.record(io.chat_history_file, role, span)

    def user_input(
        self, original: Callable[..., None], io: Any, text: str, *args: Any, **kwargs: Any
    ) -> None:
        # `/ask X` is logged as typed and then again as `X`, which is the message.
        is_message = self.literal or (text.strip() and not text.startswith(("/", "!")))
        self.role = "user" if is_message else "command"
        self.literal = False
        original(io, text, *args, **kwargs)

    def ai_output(self, original: Callable[..., None], io: Any, content: str) -> None:
        self.role = "assistant"
        original(io, content)

    def send(
        self, original: Callable[..., Iterator[str]], coder: Any, *args: Any, **kwargs: Any
    ) -> Iterator[str]:
        """Sees a failed or interrupted request as an exception, before Aider swallows it."""
        self.reply = None
        complete = False
        cut_off = False
        try:
            yield from original(coder, *args, **kwargs)
            complete = self.reply is not None
        except Exception as error:
            cut_off = type(error).__name__ == "FinishReasonLength"
            raise
        finally:
            history = coder.io.chat_history_file
            if history is not None:
                span = self.reply or (size(history), size(history))
                self.record(history, "assistant", span, complete, cutOff=cut_off)
