"""Set up hexfront in .venv if need be, then run it. It needs nothing but Python 3.11 or later.

python run.py              open hexfront in the browser
python run.py COMMAND      run any hexfront command
python run.py test         run the linters, the type checkers and the tests
python run.py soak         play 1,000 games with every check; --help lists the ways to play more or fewer
python run.py soak-server  run the server's long tests, which kill it 50 times, or --kills N
python run.py install X    install an extra now, such as `pictures`, and not when it is first needed
python run.py benchmark    measure the speed against its targets
python run.py strength     measure how well the computer plays; --help lists the ways to play fewer games
"""

import hashlib
import os
import platform
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = str(BIN / ("python.exe" if sys.platform == "win32" else "python"))
NO_TESTS_CHOSEN = 5  # pytest's exit code
SHELL = "chromium-headless-shell"  # a page opens there in half the time that all of Chromium takes
# An older wheel is better than a newer release that would need a compiler.
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--prefer-binary")


def run(*command: str) -> None:
    """Run a program in the checkout, and stop if it fails."""
    print("$", Path(command[0]).name, *command[1:], file=sys.stderr, flush=True)
    code = subprocess.call(
        [shutil.which(command[0]) or command[0], *command[1:]], cwd=ROOT, stdout=sys.stderr
    )
    if code:
        sys.exit(f"That failed, with exit code {code}.")


def meanwhile(step: Callable[..., None], *arguments: str) -> Callable[[], None]:
    """Start a step, and give back a function that waits for it and stops if it failed."""
    pool = ThreadPoolExecutor(1)
    return pool.submit(step, *arguments).result


def once(name: str, sources: str, *command: str) -> None:
    """Run a set-up step unless it has been run since `sources`, which are patterns, last changed."""
    stamp = VENV / f"{name}.stamp"
    files = sorted(file for pattern in sources.split() for file in ROOT.glob(pattern))
    digest = hashlib.sha256(bytes(ROOT) + b"".join(file.read_bytes() for file in files)).hexdigest()
    if not stamp.exists() or stamp.read_text("ascii") != digest:
        run(*command)
        stamp.write_text(digest, "ascii")


def venv_works() -> bool:
    """Not if it is half made, or if the Python that it was made from has been removed or upgraded."""
    try:
        return subprocess.call([PYTHON, "-I", "-c", "import pip"], stderr=subprocess.DEVNULL) == 0
    except OSError:
        return False


def make_venv() -> None:
    if (platform.system(), platform.machine()) == ("Darwin", "x86_64") and sys.version_info >= (3, 14):
        sys.exit("On an Intel Mac hexfront needs Python 3.11 to 3.13: Numba has no build for a later one.")
    print("Setting up hexfront in .venv. This takes a minute or two, and only once.", file=sys.stderr)
    run(sys.executable, "-m", "venv", "--clear", str(VENV))


def install(extras: str = "") -> None:
    if not venv_works():
        make_venv()
    os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
    if not extras:
        once("play", "pyproject.toml", *PIP_INSTALL, "--editable", ".")
        return
    # The tools are two million lines, mostly never imported. So each module is compiled on its first use,
    # and must then be kept: the tests start Python again and again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    wanted = ("--editable", f".[{extras}]")
    if extras == "dev" and shutil.which("uv"):
        with suppress(SystemExit):  # it takes a quarter of pip's time, but knows nothing of pip's settings
            once(extras, "pyproject.toml", "uv", "pip", "install", "--quiet", "--python", PYTHON, *wanted)
    once(extras, "pyproject.toml", *PIP_INSTALL, "--no-compile", *wanted)


def compile_computer() -> None:
    """Now, so that no move of the computer's waits for it."""
    sources = "pyproject.toml src/hexfront/ai/model/*.py src/hexfront/board/kernel.py"
    once("computer", sources, PYTHON, "-m", "hexfront.ai")


def apt_install(*packages: str) -> bool:
    """Only on a Debian machine where we are root, as in a container: nobody is asked for a password."""
    if not (shutil.which("apt-get") and hasattr(os, "geteuid") and os.geteuid() == 0):
        return False
    run("apt-get", "update", "-qq")
    run("apt-get", "install", "-y", "-qq", "--no-install-recommends", *packages)  # or a desktop comes too
    return True


def install_debians_tools() -> None:
    """All at once, and with no need of .venv. Where this does nothing, the next two find other ways."""
    packages = {SHELL: (SHELL, "fonts-liberation"), "npm": ("nodejs", "npm"), "caddy": ("caddy",)}
    if missing := [each for program in packages if not shutil.which(program) for each in packages[program]]:
        apt_install(*missing)


def install_browser_tools(browser: str = SHELL) -> None:
    if not (shutil.which(browser) or apt_install(browser, "fonts-liberation") or shutil.which("chromium")):
        once("chromium", "pyproject.toml", PYTHON, "-m", "playwright", "install", "chromium")
    if not shutil.which("npm") and not apt_install("nodejs", "npm"):
        run(*PIP_INSTALL, "nodeenv")
        run(PYTHON, "-m", "nodeenv", "--python-virtualenv", "--node", "lts")
    if not (ROOT / "node_modules").exists():
        (VENV / "npm.stamp").unlink(missing_ok=True)
    once("npm", "package-lock.json", "npm", "ci", "--no-audit", "--no-fund")


def install_server_tools(firefox: bool = False) -> None:
    """The tests put Caddy in front of a server, and the long ones play through it in Firefox."""
    missing = ["caddy"] * (not shutil.which("caddy"))
    missing += ["firefox-esr"] * (firefox and not (shutil.which("firefox-esr") or shutil.which("firefox")))
    if missing and not apt_install(*missing):
        print(f"Some tests will be skipped until you install {' and '.join(missing)}.", file=sys.stderr)


def pytest(*arguments: str) -> int:
    workers = str(min(os.cpu_count() or 1, 8) + 1)  # a browser test spends some of its time waiting
    command = [PYTHON, "-m", "pytest", "-q", "-n", workers, "--dist", "worksteal", *arguments]
    # The tests' own files and pipes are UTF-8 on every system. test_portable.py holds hexfront to others.
    settings = {"PYTHONUTF8": "1"}
    # With every core busy, NumPy's and scikit-learn's threads would spin as they wait for each other.
    settings |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"), "1")
    return subprocess.call(command, cwd=ROOT, env=os.environ | settings)


def hand_over(module: str, *arguments: str) -> int:
    """Run a module in .venv, so that a signal meant for it reaches it."""
    command = [PYTHON, "-m", module, *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    # Ctrl+C goes to the whole console: wait while the program ends in its own way.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    os.environ["HEXFRONT_LAUNCHER"] = str(ROOT / "run.py")  # for the server to install an extra with
    if len(arguments) == 2 and arguments[0] == "install":
        install(arguments[1])
        return 0
    if arguments[:1] == ["test"]:
        await_apt = meanwhile(install_debians_tools)
        install("dev")
        # The tools are installed meanwhile. A test that needs the computer waits for this process.
        subprocess.Popen([PYTHON, "-m", "hexfront.ai"], stderr=subprocess.DEVNULL)
        await_mypy = meanwhile(run, "mypy", "--platform", "win32")  # which also finds whatever only Unix has
        await_apt()
        install_browser_tools()
        install_server_tools()
        run("ruff", "check")
        run("ruff", "format", "--check")
        run("lint-imports")
        run("npm", "run", "--silent", "check")
        run(PYTHON, "-m", "pytest", "--collect-only", "-qqq")  # compiles once what every worker imports
        code = pytest(*arguments[1:])
        await_mypy()
        return code
    if arguments[:1] == ["soak-server"]:
        install("dev")
        install_browser_tools()
        install_server_tools(firefox=True)
        browser = ("tests/browser/test_friends.py", "tests/browser/test_devices.py")
        code = pytest("tests/server", *browser, "--soak", *arguments[1:])
        in_firefox = pytest("tests/browser", "-m", "journey", "--firefox", "--soak", *arguments[1:])
        return code or (in_firefox if in_firefox != NO_TESTS_CHOSEN else 0)
    if arguments[:1] == ["soak"]:
        install()
        os.chdir(ROOT)
        return hand_over("tests.conformance.soak", *arguments[1:])
    if arguments[:1] == ["benchmark"]:
        install("dev")
        install_browser_tools("chromium")
        compile_computer()
        os.chdir(ROOT)
        return hand_over("benchmarks", *arguments[1:])
    if arguments[:1] == ["strength"]:
        install()
        compile_computer()  # or the first game's longest turn would include it
        # The current folder stays as it is, for a bot's module.
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, (str(ROOT), os.environ.get("PYTHONPATH"))))
        return hand_over("benchmarks.strength", *arguments[1:])
    install()
    compile_computer()
    return hand_over("hexfront", *arguments)


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 - this is the one file that an older Python gets to run
        sys.exit(f"hexfront needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
