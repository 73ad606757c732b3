"""The pages' scripts and styles."""

import re

from hexfront.server import static
from tests.server.seat import start


def test_the_table_names_its_modules_and_a_browser_that_has_them_is_not_sent_them_again(client):
    named = re.findall(r'"(/_web/[^"]+\.(?:js|css))"', client.get(f"/games/{start(client)}").text)
    assert any(url.endswith("/map/camera.js") for url in named)
    for url in named:
        first = client.get(url)
        assert first.headers["content-type"].startswith("text/css" if "css" in url else "text/javascript")
        assert client.get(url, headers={"If-None-Match": first.headers["etag"]}).status_code == 304


def test_a_file_is_sent_whole_or_in_part_and_nothing_else_is(client):
    url, data = "/_web/table/main.js", (static.WEB / "table/main.js").read_bytes()
    whole, head = client.get(url), client.head(url)
    assert (whole.content, head.content, whole.headers) == (data, b"", head.headers)
    assert client.get(url, headers={"Range": "bytes=0-9"}).content == data[:10]
    for name in ("table", "%2e%2e/errors.py", "%00", "x" * 300):
        assert client.get(f"/_web/{name}").status_code == 404


def test_only_an_address_that_changes_with_the_files_is_kept_for_good(client, tmp_path, monkeypatch):
    assert "immutable" in client.get(f"{static.versioned_web()}/table/main.js").headers["cache-control"]
    for url in ("/_web/table/main.js", f"{static.versioned_web()}/nothing.js"):
        assert "immutable" not in client.get(url).headers["cache-control"]
    monkeypatch.setattr(static, "WEB", tmp_path)
    (tmp_path / "main.js").write_text("1")
    before = static.versioned_web()
    assert static.versioned_web() == before
    (tmp_path / "main.js").write_text("22")
    assert static.versioned_web() != before
