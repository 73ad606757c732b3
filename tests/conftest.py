import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.table", "tests.conformance.checks")


def pytest_addoption(parser):
    parser.addoption("--soak", action="store_true", help="run the server's long tests: kill it 50 times")
