"""Hugging Face's own client, against a hub on loopback that can be made to misbehave."""

import hashlib
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from tagging import tiny_bert

from headway.tagging.pretrained import REVISION

ASK = "from headway.ready import encoder_problem; print(encoder_problem() is None)"


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.append(self.path)
        file = self.server.folder / self.path.rpartition("/")[2]
        is_portal = self.server.fault == "portal" or not file.is_file()
        self.body = b"<html>Please log in</html>" if is_portal else file.read_bytes()
        self.send_response(200)
        self.send_header("Content-Length", str(len(self.body)))
        if not is_portal:
            self.send_header("X-Repo-Commit", REVISION)
            self.send_header("ETag", f'"{hashlib.sha256(self.body).hexdigest()}"')
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        fault = self.path.endswith(".safetensors") and self.server.fault
        self.wfile.write(self.body[:100] if fault else self.body)
        if fault == "stalled":
            self.server.over.wait(30)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path):
    server = ThreadingHTTPServer(("127.0.0.1", 0), Hub)
    server.folder, server.fault, server.asked = tmp_path / "served", None, []
    server.over = threading.Event()
    tiny_bert.write(server.folder)
    threading.Thread(target=server.serve_forever, daemon=True).start()

    def ask(**more):
        """Whether a new process gets the encoder, and its notices."""
        ours = ("HF_", "HEADWAY_ENCODER", "HEADWAY_OFFLINE")
        variables = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
        variables = {k: v for k, v in variables.items() if "proxy" not in k.lower()}
        variables |= {
            "HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}",
            "HF_HOME": str(tmp_path / "home"),
            "HF_HUB_DOWNLOAD_TIMEOUT": "1",
            "HF_HUB_DISABLE_TELEMETRY": "1",
            "TQDM_DISABLE": "",
        }
        ran = subprocess.run(
            [sys.executable, "-c", ASK], env=variables | more, capture_output=True, text=True
        )
        assert ran.returncode == 0, ran.stderr
        return ran.stdout == "True\n", ran.stderr.splitlines()

    server.ask = ask
    yield server
    server.over.set()
    server.shutdown()
    server.server_close()


def test_it_is_downloaded_once_and_again_only_if_it_is_damaged(hub, tmp_path):
    found, [line] = hub.ask()
    assert found and line.startswith("Downloading the encoder")
    hub.asked.clear()
    assert hub.ask() == hub.ask(HEADWAY_OFFLINE="1") == (True, []) and not hub.asked
    [weights] = (tmp_path / "home").rglob("model.safetensors")
    weights.write_bytes(b"")
    assert hub.ask() == (True, [line]) and weights.stat().st_size


def test_two_that_ask_at_once_share_one_download(hub):
    with ThreadPoolExecutor() as pool:
        answers = sorted(pool.map(lambda _: hub.ask(), range(2)))
    assert [(found, len(lines)) for found, lines in answers] == [(True, 0), (True, 1)]


@pytest.mark.parametrize("fault", ["cut", "stalled", "portal"])
def test_a_failed_download_gets_one_line_and_the_next_try_works(hub, fault):
    hub.fault = fault
    found, [_, line] = hub.ask()
    assert not found and "stand in" in line and "the download failed" in line
    hub.fault = None
    assert hub.ask()[0]


def test_offline_nothing_is_asked_for(hub):
    found, [line] = hub.ask(HEADWAY_OFFLINE="1")
    assert not found and "HEADWAY_OFFLINE" in line and not hub.asked


def test_a_named_folder_takes_the_hubs_place(hub, tmp_path):
    assert hub.ask(HEADWAY_ENCODER=str(hub.folder)) == (True, [])
    found, [line] = hub.ask(HEADWAY_ENCODER=str(tmp_path))
    assert not found and "has no config.json" in line and not hub.asked
