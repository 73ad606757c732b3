"""The order of the tests, when several workers share them."""

from itertools import groupby


def dealt(tests, workers):
    """xdist gives each worker an equal run of the list, and an idle one takes from the end of another's.

    The longest tests begin the runs, so that short ones are left for the end. The first worker begins with
    the whole games of `ai` and `conformance`, and is spared a browser and its server. The others share the
    browser's tests by module.
    """
    in_browser = [test for test in tests if test.get_closest_marker("browser")]
    modules = [list(module) for _, module in groupby(in_browser, lambda test: test.path)]
    rest = [test for test in tests if not test.get_closest_marker("browser")]
    browsers, order = max(workers - 1, 1), []
    for worker in range(browsers + 1):
        own = [test for module in modules[worker - 1 :: browsers] for test in module] if worker else []
        room = max((len(tests) - len(order)) // (browsers + 1 - worker) - len(own), 0)
        order += own + rest[:room]
        del rest[:room]
    return order + rest
