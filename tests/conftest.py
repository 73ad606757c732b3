import gc

import pytest
from hypothesis import settings

from tests.dealing import dealt

# The tests keep many large games, and the collector would look through them all again and again.
gc.set_threshold(50_000, 20)
settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.table", "tests.conformance.checks")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the server's long tests: kill it 50 times")
    parser.addoption("--kills", type=int, help="kill the server this many times instead")
    parser.addoption("--firefox", action="store_true", help="run the browser tests in Firefox")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if workers := getattr(config, "workerinput", {}).get("workercount"):
        items[:] = dealt(items, workers)
