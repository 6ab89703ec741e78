"""Run by aider.test.mjs, which provides the server."""

import _thread
import os
import ssl
import threading
import time
import unittest

import httpx
from httpcore._backends.sync import SyncStream, TLSinTLSStream

from sliced_reads import sliced_reads

ORIGIN = os.environ["ORIGIN"]
TRUST = ssl.create_default_context(cafile=os.environ["CERTIFICATE"])


def tell(path: str) -> str:
    return httpx.get(ORIGIN + path, verify=TRUST, timeout=60).text


class Direct(unittest.TestCase):
    proxy: httpx.Proxy | None = None
    stream: type = SyncStream

    def setUp(self) -> None:
        self.client = httpx.Client(base_url=ORIGIN, verify=TRUST, proxy=self.proxy, timeout=None)
        self.addCleanup(self.client.close)
        tell("/release")

    def interrupt_comes_first(self, patience: float) -> bool:
        """`interrupt_main` wakes no blocked system call, which is how Ctrl-C arrives on Windows."""
        caught, released = threading.Event(), threading.Event()

        def press() -> None:
            while tell("/count") == "0":
                time.sleep(0.05)
            time.sleep(0.3)
            _thread.interrupt_main()
            caught.wait(patience)
            released.set()
            tell("/release")

        presser = threading.Thread(target=press)
        presser.start()
        with self.assertRaises(KeyboardInterrupt):
            self.client.get("/held")
        first = not released.is_set()
        caught.set()
        presser.join()
        return first

    def test_a_pause_of_many_slices_loses_nothing(self) -> None:
        with sliced_reads():
            response = self.client.get("/slow", timeout=60)
        self.assertEqual(response.text, "a" * 100_000 + "z")
        self.assertIsInstance(response.extensions["network_stream"], self.stream)

    def test_a_read_still_times_out(self) -> None:
        with sliced_reads(), self.assertRaises(httpx.ReadTimeout):
            self.client.get("/held", timeout=httpx.Timeout(None, read=0.35))

    def test_an_interrupt_ends_the_read_and_the_client_goes_on(self) -> None:
        with sliced_reads():
            self.assertTrue(self.interrupt_comes_first(patience=60))
            self.assertEqual(self.client.get("/release").text, "released")

    def test_without_slices_the_interrupt_waits_for_the_server(self) -> None:
        self.assertFalse(self.interrupt_comes_first(patience=0.5))

    def test_reads_are_put_back(self) -> None:
        before = self.stream.read
        with self.assertRaises(RuntimeError), sliced_reads():
            raise RuntimeError
        self.assertIs(self.stream.read, before)


class ThroughAnHttpsProxy(Direct):
    proxy = httpx.Proxy(ORIGIN, ssl_context=TRUST)
    stream = TLSinTLSStream


if __name__ == "__main__":
    unittest.main()
