"""The manual's example runs, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

from tests.server import Server

ROOT = Path(__file__).resolve().parents[2]


def test_the_api_pages_script_fights_a_duel_to_its_end(tmp_path):
    script = re.search(r"```python\n(.+?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)[1]
    with Server(tmp_path) as server:
        api = server.add_user("gm")
        env = {**os.environ, "ROUNDKEEPER_TOKEN": api.headers["Authorization"].split()[-1], "no_proxy": "*"}
        command = [sys.executable, "-c", script, server.url]
        done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=120, check=False)
        assert done.returncode == 0, done.stderr
        [campaign] = api.get("campaigns/")["results"]
        [fight] = api.get(f"campaigns/{campaign['id']}/encounters/")["results"]
    assert fight["status"] == "ended"
    assert done.stdout.splitlines()[-1] in ("Left standing: Kesh", "Left standing: Bandit")


def test_the_readme_lists_every_page_and_no_link_is_dead():
    readme, pages = ROOT / "README.md", list((ROOT / "docs").rglob("*.md"))
    assert set(pages) <= links_of(readme)
    assert [link for page in [readme, *pages] for link in links_of(page) if not link.exists()] == []


def links_of(page):
    return {(page.parent / path).resolve() for path in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))}
