"""Downloads come over HTTP, from a server of the test's own on loopback."""

import hashlib
import io
import stat
import subprocess
import sys
import threading
import zipfile
from functools import cache
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import nltk
import pytest

from headway import corpus
from headway.corpus import corpora, fetch

SNOW = [[("Snow", "NN", "B-NP")]]


@pytest.fixture(autouse=True)
def data(tmp_path, monkeypatch):
    """An empty NLTK data folder, in a process that has loaded no corpus."""
    (tmp_path / "corpora").mkdir()
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    for name in ("_treebank", "_conll2000"):
        monkeypatch.setattr(corpora, name, cache(getattr(corpora, name).__wrapped__))
    return tmp_path


def archive():
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        file.writestr(zipfile.ZipInfo("conll2000/train.txt"), "Rain NN B-NP\n")
        file.writestr(zipfile.ZipInfo("conll2000/test.txt"), "Snow NN B-NP\n")
    return content.getvalue()


class Replies(BaseHTTPRequestHandler):
    """Each method below `send` is one way to answer."""

    def do_GET(self):
        self.server.asked.append(self.path)
        getattr(self, self.server.reply)()

    def send(self, body, length=None, status=200):
        self.send_response(status)
        if length:
            self.send_header("Content-Length", str(length))
        self.end_headers()
        self.wfile.write(body)

    def whole(self):
        self.send(archive(), len(archive()))

    def cut(self):
        self.send(archive()[:100], len(archive()))

    def cut_with_no_length(self):
        self.send(archive()[:100])

    def stalled(self):
        self.cut()
        self.server.is_stalled.set()
        self.server.released.wait()
        self.wfile.write(archive()[100:])

    def silent(self):
        self.server.released.wait()

    def portal(self):
        self.send(b"<html>Log in to use this network</html>")

    def gone(self):
        self.send(b"", status=404)

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Replies) as server:
        server.reply, server.asked = "whole", []
        server.is_stalled, server.released = threading.Event(), threading.Event()
        server.handle_error = lambda *_: None  # a client that has given up
        monkeypatch.setattr(fetch, "ADDRESS", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setattr(fetch, "SHA256", {"conll2000": hashlib.sha256(archive()).hexdigest()})
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("HEADWAY_OFFLINE")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.released.set()
        server.shutdown()


def test_a_zipped_corpus(data):
    (data / "corpora/conll2000.zip").write_bytes(archive())
    assert corpus.conll2000().test == [[("Snow", "NN", "B-NP")]]
    assert corpus.conll2000().source == str(data / "corpora/conll2000.zip")


def test_an_unzipped_corpus(data):
    zipfile.ZipFile(io.BytesIO(archive())).extractall(data / "corpora")
    assert corpus.conll2000().train == [[("Rain", "NN", "B-NP")]]


def test_the_pocket_treebank_stands_in_under_one_notice(capsys):
    bank, _ = corpus.treebank(), corpus.treebank()
    assert bank.is_pocket and bank.train == corpus.pocket().train
    assert "HEADWAY_OFFLINE" in bank.problem
    assert corpus.pocket().problem is None
    assert capsys.readouterr().err.count("headway prepare") == 1


def test_a_cut_off_copy_is_named(data):
    (data / "corpora/conll2000.zip").write_bytes(archive()[:100])
    assert "conll2000.zip is incomplete or damaged" in corpus.conll2000().problem
    assert corpus.conll2000().train == corpus.pocket_chunks().train


@pytest.mark.parametrize("left_behind", [None, "conll2000.zip", "conll2000.zip.lock", "conll2000/"])
def test_a_download(data, server, left_behind, capfd):
    if left_behind:
        place = data / "corpora" / left_behind
        place.mkdir() if left_behind.endswith("/") else place.write_bytes(b"PK")
    assert corpus.conll2000().test == SNOW
    assert (data / "corpora/conll2000.zip").read_bytes() == archive()
    assert server.asked == ["/conll2000.zip"]
    assert capfd.readouterr() == ("", "Downloading NLTK's conll2000 corpus.\n")


def test_whoever_may_read_the_folder_may_read_the_download(data, server):
    (data / "corpora").chmod(0o755)
    corpus.conll2000()
    assert stat.S_IMODE((data / "corpora/conll2000.zip").stat().st_mode) == 0o644


def test_nothing_is_asked_for_offline(server, monkeypatch):
    monkeypatch.setenv("HEADWAY_OFFLINE", "1")
    assert corpus.conll2000().is_pocket
    assert server.asked == []


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        ("cut", "IncompleteRead"),
        ("cut_with_no_length", "wrong checksum"),
        ("stalled", "timed out"),
        ("silent", "timed out"),
        ("portal", "wrong checksum"),
        ("gone", "404"),
    ],
)
def test_a_failed_download_leaves_nothing_and_the_next_run_recovers(data, server, reply, cause):
    server.reply = reply
    with pytest.MonkeyPatch.context() as patch:
        if cause == "timed out":
            patch.setattr(fetch, "PATIENCE", 0.2)
        assert cause in corpus.conll2000().problem
    assert list((data / "corpora").iterdir()) == []
    server.reply = "whole"
    assert corpus.conll2000().is_pocket  # one try in a process
    corpora._conll2000.cache_clear()
    assert corpus.conll2000().test == SNOW


def test_a_folder_that_cannot_be_written_to_is_named(data, server):
    (data / "corpora").rmdir()
    (data / "corpora").touch()
    assert f"to {data / 'corpora'} (NotADirectoryError" in corpus.conll2000().problem


@pytest.mark.parametrize("is_killed", [False, True])
def test_a_download_beside_another_process(data, server, is_killed):
    script = f"""
import nltk
from headway.corpus import conll2000, fetch
nltk.data.path[:] = {nltk.data.path!r}
fetch.ADDRESS, fetch.SHA256, fetch.PATIENCE = {fetch.ADDRESS!r}, {fetch.SHA256!r}, None
print(conll2000().problem)
"""
    server.reply = "stalled"
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as other:
        try:
            assert server.is_stalled.wait(300)
            if is_killed:
                other.kill()
            server.reply = "whole"
            assert corpus.conll2000().test == SNOW
        finally:
            server.released.set()
        assert other.stdout.read().strip() == (b"" if is_killed else b"None")
    assert (data / "corpora/conll2000.zip").read_bytes() == archive()
