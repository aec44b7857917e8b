"""The web example on loopback, and pages on it that keep what they were sent."""

import socket
import threading
from contextlib import ExitStack

import uvicorn

from tests.web.clicking import DESKTOP, FAST_CLOCK, PATIENCE, await_turn


class Site(ExitStack):
    def __init__(self, browser, example, folder):
        super().__init__()
        self.browser, self.example, self.folder = browser, example, folder
        self.received, self.faults = {}, []

    def serve(self):
        app = self.example["create_app"](self.folder)
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        listener = self.enter_context(socket.create_server(("127.0.0.1", 0)))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        self.callback(thread.join)
        self.callback(setattr, server, "should_exit", True)
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}"

    def open(self, url, device=DESKTOP):
        page = self.browser.new_page(**device)
        self.callback(page.close)
        self.callback(page.unroute_all, behavior="ignoreErrors")
        page.set_default_timeout(PATIENCE)
        page.add_init_script(FAST_CLOCK)
        self.received[page] = []
        page.on("pageerror", lambda error: self.faults.append(error))
        page.route("**/*", lambda route: self._relay(page, route))
        page.goto(url)
        return page

    def _relay(self, page, route):
        if not route.request.url.startswith(f"{self.address}/"):
            self.faults.append(route.request.url)
            route.abort()
            return
        response = route.fetch()
        self.received[page].append(response.text())
        route.fulfill(response=response)

    def lobby(self, game, seats, device=DESKTOP):
        self.serve()
        lobby = self.open(self.address, device)
        lobby.wait_for_selector("#deal:enabled")
        lobby.check(f"[value={game}]")
        for index, (name, bot) in enumerate(seats):
            if index >= 2:
                lobby.click("#add")
            lobby.get_by_label("Name").nth(index).fill(name)
            lobby.get_by_label("Played by").nth(index).select_option(bot)
        return lobby

    def deal(self, game, seats, device=DESKTOP):
        lobby = self.lobby(game, seats, device)
        lobby.click("#deal")
        if sum(not bot for _, bot in seats) == 1:
            return [lobby]
        lobby.wait_for_selector("#links a")
        links = lobby.locator("#links a").all()
        return [self.open(link.get_attribute("href"), device) for link in links]

    def join(self, match, device=DESKTOP):
        """Serve a match of people, and open the page of the seat to move."""
        seats = [{"key": str(seat)} for seat in range(len(match.names))]
        self.example["Table"](self.folder / "table.json", match, seats, []).finish_looking(0)
        self.serve()
        page = self.open(f"{self.address}/play.html#{match.state.to_move}", device)
        await_turn(page)
        return page

    @property
    def match(self):
        return self.example["Table"].load(*self.folder.glob("*.json")).match
