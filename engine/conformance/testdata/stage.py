"""What the synthetic test apps share: each shows the scenes from the server named first, and tells it what happens."""

import json
import sys
import threading
import urllib.request
from collections.abc import Callable

_open = urllib.request.build_opener(urllib.request.ProxyHandler({})).open


def tell(what: str, text: str) -> None:
    _open(f"{sys.argv[1]}/{what}", text.encode()).close()


def follow(show: Callable[[list[dict]], None]) -> None:
    def loop() -> None:
        while True:
            with _open(f"{sys.argv[1]}/scene", b"") as reply:
                show(json.load(reply))

    threading.Thread(target=loop, daemon=True).start()
