"""The map: a moved token and a reveal on another screen, a first sight on a phone, 200 tokens, and the largest file."""

import shutil
import statistics
import threading
import time
import uuid
from collections.abc import Callable
from io import BytesIO
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import Any

from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks import live
from benchmarks.harness import Account, Server, p95, report, serve

DRAWING = Path(__file__).resolve().parent.parent / "roundkeeper/demo/megaverse.webp"
SIDE, SAMPLES, REVEALS, HALVES, TOKENS = 4096, 40, 12, 5, 200

NOTE_RELEASES = "addEventListener('pointerup', (up) => (window.pressed = performance.timeOrigin + up.timeStamp), true)"
AWAIT_TILES = """() => {
  const tiles = () => [...document.querySelectorAll("#map-picture image")];
  const before = new Set(tiles());
  performance.clearResourceTimings();
  window.changed = new Promise((resolve) => {
    (function look() {
      const isBeneath = (tile) => tile.href.baseVal.includes("/3/0/0/");
      const fresh = tiles().filter((tile) => !before.has(tile) && !isBeneath(tile));
      if (!fresh.length || fresh.some((tile) => tile.isAwaited)) return requestAnimationFrame(look);
      setTimeout(() => resolve(performance.timeOrigin + performance.now()));
    })();
  });
}"""
NOTE_FRAMES = """() => {
  const frames = (window.frames_ = []);
  requestAnimationFrame(function note(time) {
    frames.push(time);
    if (frames === window.frames_) requestAnimationFrame(note);
  });
}"""
TILE_BYTES = "performance.getEntriesByType('resource').reduce((sum, each) => sum + each.transferSize, 0)"


def picture() -> bytes:
    """The demo's ford, side by side and with grain, so that it compresses as a painted map does."""
    drawing, whole = Image.open(DRAWING).convert("RGB"), Image.new("RGB", (SIDE, SIDE))
    for left in range(0, SIDE, drawing.width):
        for top in range(0, SIDE, drawing.height):
            whole.paste(drawing, (left, top))
    grain = Image.effect_noise((SIDE // 4, SIDE // 4), 64).resize(whole.size).convert("RGB")
    return saved(Image.blend(whole, grain, 0.25), "JPEG")


def saved(image: Image.Image, kind: str) -> bytes:
    file = BytesIO()
    image.save(file, kind, quality=90)
    return file.getvalue()


def command(gm: Account, path: str, **body: Any) -> Any:
    return gm.call(f"encounters/{path.split('/')[2]}/commands/", {"key": str(uuid.uuid4()), **body})


def mapped_fight(gm: Account, player: Account) -> tuple[str, dict[str, Any]]:
    path = live.set_fight(gm, player)
    (campaign,) = gm.call("campaigns/")["results"]
    scene = gm.upload(f"campaigns/{campaign['id']}/scenes/", "moor.jpg", picture())
    command(gm, path, type="scene", scene=scene["id"])
    command(gm, path, type="deploy")
    return path, scene


def middle(page: Page, selector: str) -> tuple[float, float]:
    box = page.locator(selector).last.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def time_a_drag(laptop: Page, phone: Page, start: tuple[float, float], by: tuple[float, float], watch: str) -> float:
    laptop.mouse.move(*start)
    laptop.mouse.down()
    laptop.mouse.move(start[0] + by[0], start[1] + by[1], steps=2)
    time.sleep(live.PAUSE_SECONDS)
    phone.evaluate(watch)
    laptop.mouse.up()
    shown = phone.evaluate("window.changed")
    time.sleep(2 * live.PAUSE_SECONDS)
    return float(shown - laptop.evaluate("window.pressed"))


def measure_reveals(laptop: Page, phone: Page, gm: Account, scene: dict[str, Any]) -> None:
    gm.call(f"scenes/{scene['id']}/fog/", {"key": str(uuid.uuid4()), "op": "cover", "shape": "all"})
    laptop.get_by_role("button", name="Fog", exact=True).click()
    (x, y), delays, sizes = middle(laptop, "#map-frame"), [], []
    for number in range(REVEALS):
        corner = (x - 120 + 60 * (number % 4), y - 100 + 60 * (number // 4))
        delays.append(time_a_drag(laptop, phone, corner, (58, 58), AWAIT_TILES))
        sizes.append(phone.evaluate(TILE_BYTES) / 1000)
    halves = []
    for number in range(HALVES):
        halves.append(time_a_drag(laptop, phone, (x - 290, y - 130 + 3 * number), (580, 220), AWAIT_TILES))
        sizes.append(phone.evaluate(TILE_BYTES) / 1000)
        gm.call(f"scenes/{scene['id']}/fog/", {"key": str(uuid.uuid4()), "op": "undo"})
        time.sleep(4 * live.PAUSE_SECONDS)
    report("A reveal to another screen, median", statistics.median(delays), "ms", aim=300)
    report("Of half the map at once, median", statistics.median(halves), "ms", aim=300)
    report("The largest reveal", max(sizes), "KB", aim=150)


def time_frames(page: Page, name: str, step: Callable[[int], None]) -> None:
    page.evaluate(NOTE_FRAMES)
    for number in range(120):
        step(number)
    frames = page.evaluate("window.frames_")
    report(f"A frame while {name}, p95", p95([b - a for a, b in pairwise(frames)]), "ms", aim=34)


def measure_a_crowd(page: Page, gm: Account, path: str) -> None:
    rng, count = Random(0), TOKENS - live.HEROES - live.WOLVES
    for size in [17] * (count // 17) + [count % 17] * bool(count % 17):
        spot = {"x": rng.uniform(20, 70), "y": rng.uniform(30, 60)}
        command(gm, path, type="add", thug="Rat: 5 hp", side="foes", count=size, group=True, position=spot)
    page.reload(wait_until="networkidle")
    for name, (x, y) in (("dragging", middle(page, ".token .halo")), ("panning", middle(page, ".map-foot"))):
        page.mouse.move(x, y - 1)
        page.mouse.down()
        time_frames(page, name, lambda number, x=x, y=y: page.mouse.move(x + number, y - number % 60))  # type: ignore[misc]
        page.mouse.up()
        page.wait_for_timeout(1000)
    time_frames(page, "zooming", lambda number: page.mouse.wheel(0, 10 if number // 30 % 2 else -10))


def measure_the_largest(server: Server, gm: Account) -> None:
    path = f"campaigns/{gm.call('campaigns/')['results'][0]['id']}/"
    whole = saved(Image.open(DRAWING).resize((10_000, 10_000), Image.Resampling.NEAREST), "PNG")
    for name, content in (("cut short", whole[:-9999]), ("whole", whole)):
        started, peak, waits = time.perf_counter(), 0.0, []
        sending = threading.Thread(target=gm.upload, args=(f"{path}scenes/", "vast.png", content))
        sending.start()
        while sending.is_alive():
            asked = time.perf_counter()
            gm.call(path)
            waits.append(time.perf_counter() - asked)
            peak = max(peak, server.memory_mb())
        report(f"100 million pixels, {name}", (time.perf_counter() - started) * 1000, "ms")
        report("The server's memory meanwhile", peak, "MB", aim=400 if content is not whole else None)
        report("Another request's longest wait", max(waits) * 1000, "ms", aim=1000)


def measure(server: Server) -> None:
    gm, player = server.add_user("gm"), server.add_user("player")
    (mapped, scene), plain = mapped_fight(gm, player), live.set_fight(gm, player)
    with sync_playwright() as playwright:
        program = next(filter(None, map(shutil.which, live.BROWSERS)), None)
        gms, players = (playwright.chromium.launch(executable_path=program) for _ in range(2))
        laptops = [live.sit_down(gms, server.url + path, gm, 1366, 768)[0] for path in (plain, mapped)]
        phones = [live.sit_down(players, server.url + path, player, 360, 740, density=3) for path in (plain, mapped)]
        report("A phone's first load, with the map", phones[1][1] / 1000, "KB", aim=300)
        report("The same page with no map", phones[0][1] / 1000, "KB", aim=120)
        laptops[0].evaluate(live.NOTE_KEYS)
        laptop, phone, commands, moves = laptops[1], phones[1][0], [], []
        laptop.evaluate(NOTE_RELEASES)
        for number in range(SAMPLES):
            commands.append(live.time_a_command(laptops[0], phones[0][0]))
            by = (40 if number % 2 else -40, 0)
            moves.append(time_a_drag(laptop, phone, middle(laptop, ".token .halo"), by, live.AWAIT_CHANGE))
        report("A plain command to another screen, median", usual := statistics.median(commands), "ms")
        report("A moved token, median", statistics.median(moves), "ms", aim=round(1.5 * usual))
        phone.get_by_role("button", name="Fill the screen").click()
        phone.get_by_role("button", name="Zoom in").click()
        measure_reveals(laptop, phone, gm, scene)
        players.close()
        measure_a_crowd(laptop, gm, mapped)
    measure_the_largest(server, gm)


if __name__ == "__main__":
    with serve() as running:
        measure(running)
