"""The order of the tests, when several workers share them."""

from itertools import groupby


def dealt(tests, workers):
    """xdist gives each worker an equal run of the list, and an idle one takes from the end of another's.

    The browser's tests are the longest, so they begin the runs. The last worker has none: it is spared
    a browser and a server, and has work for the cores whenever the pages wait.
    """
    in_browser = [test for test in tests if test.get_closest_marker("browser")]
    modules = [list(module) for _, module in groupby(in_browser, lambda test: test.path)]
    rest = [test for test in tests if not test.get_closest_marker("browser")]
    order, browsers = [], max(workers - 1, 1)
    for worker in range(browsers):
        own = [test for module in modules[worker::browsers] for test in module]
        room = max((len(tests) - len(order)) // (workers - worker) - len(own), 0)
        order += own + rest[:room]
        del rest[:room]
    return order + rest
