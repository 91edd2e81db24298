"""Headless Chromium, driven through its DevTools pipe. That needs no library, and opens no port."""

import base64
import json
import os
import select
import subprocess

KEY_CODES = {"Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowRight": 39}
SHIFT = 8
PATIENCE = 60  # seconds
FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--no-sandbox",  # containers run as root, and the pages are our own
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-first-run",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-features=IsolateSandboxedIframes",  # so that one session reaches a notebook's frames
]


class Browser:
    def __init__(self, program, profile):
        # Chromium reads commands from descriptor 3 and answers on 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *FLAGS]
        self.process = subprocess.Popen(
            [*command, f"--user-data-dir={profile}", "about:blank"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        self.unread, self.sent, self.events, self.session = b"", 0, [], {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def close(self):
        self.process.stdin.close()  # which tells it to quit
        try:
            self.process.wait(10)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def _receive(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], "Chromium does not answer"
            chunk = os.read(self.process.stdout.fileno(), 1 << 20)
            assert chunk, "Chromium has quit"
            self.unread += chunk
        message, _, self.unread = self.unread.partition(b"\0")
        message = json.loads(message)
        self.events += [message] if "method" in message else []
        return message

    def call(self, method, **params):
        self.sent += 1
        message = {"id": self.sent, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(message).encode() + b"\0")
        self.process.stdin.flush()
        while (answer := self._receive()).get("id") != self.sent:
            pass
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, path, scheme="light", width=1280, height=900, fragment=""):
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)
        self.events.clear()
        self.call("Page.navigate", url=f"{path.as_uri()}?{self.sent}{fragment}")  # a new address always loads anew
        while not self.seen("Page.loadEventFired"):
            self._receive()

    def seen(self, method):
        return [event["params"] for event in self.events if event["method"] == method]

    def complaints(self):
        """Errors in scripts, and whatever the page's policy has refused."""
        return self.seen("Runtime.exceptionThrown") + self.seen("Log.entryAdded")

    def evaluate(self, expression, **context):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True, **context)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, expression="it.textContent", **context):
        """An expression's value for each element that matches and is not in a hidden section."""
        elements = f"[...document.querySelectorAll({json.dumps(selector)})].filter(it => !it.closest('[hidden]'))"
        return self.evaluate(f"{elements}.map(it => {expression})", **context)

    def press(self, *keys, modifiers=0):
        for key in keys:
            event = {"key": key, "windowsVirtualKeyCode": KEY_CODES.get(key, 0), "modifiers": modifiers}
            self.call("Input.dispatchKeyEvent", type="keyDown", **event, **({"text": key} if len(key) == 1 else {}))
            self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def click(self, selector):
        centre = "(it.scrollIntoView({block: 'center'}), it.getBoundingClientRect().toJSON())"
        (box,) = self.each(selector, centre)
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for type in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=type, button="left", clickCount=1, **point)

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
