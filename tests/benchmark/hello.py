"""The yardstick: the least that a Textual app can be, and still answer a key."""

from textual.app import App
from textual.widgets import Static


class Hello(App):
    presses = 0

    def compose(self):
        yield Static("Hello, world 0")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"Hello, world {self.presses}")


if __name__ == "__main__":
    Hello().run()
