"""The table's modules, served as one. The browser tests run the result."""

import pytest

from hexfront.server.joining import joined
from tests.server.process import running


def test_each_module_comes_once_and_after_what_it_imports():
    sources = {
        "a/main.js": 'import "./left.js";\nimport {\n  b,\n  c,\n} from "../base.js";\nmark("main");\n',
        "a/left.js": 'import "./main.js";\nimport { b } from "../base.js";\nmark("left");\n',
        "base.js": 'export const [b, c] = [1, 2];\nmark("base");\n',
    }
    lines = joined("a/main.js", sources.__getitem__).splitlines()
    assert [line[6:-3] for line in lines if line.startswith("mark(")] == ["base", "left", "main"]


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("export let count = 0;", "cannot be joined: export let"),
        ("export default 1;", "cannot be joined: export default"),
        ('import * as all from "./base.js";', "cannot be joined: import"),
        ('import { b as other } from "./base.js";', "imports b as other, which base.js does not export"),
        ('import { c } from "./base.js";', "imports c, which base.js does not export"),
    ],
)
def test_a_form_that_would_be_misread_is_refused(source, complaint):
    with pytest.raises(ValueError, match=complaint):
        joined("main.js", {"main.js": source, "base.js": "export const b = 1;"}.__getitem__)


def test_a_browser_that_has_the_scripts_and_styles_is_not_sent_them_again(tmp_path):
    with running(tmp_path) as client:
        for name, kind, part in (("js", "javascript", "function clickMap("), ("css", "css", "#inspector")):
            url = f"/_web/joined/table.{name}"
            first = client.get(url)
            assert first.headers["content-type"].startswith(f"text/{kind}")
            assert part in first.text
            assert client.get(url, headers={"Accept-Encoding": "identity"}).text == first.text
            assert client.get(url, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
