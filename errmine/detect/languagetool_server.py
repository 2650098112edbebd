"""One local LanguageTool server for the length of a run."""

import os
import re
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from language_tool_python.download_lt import LocalLanguageTool, confirm_java_compatibility
from language_tool_python.exceptions import LanguageToolError

from errmine.detect.languagetool_client import client
from errmine.records import ErrmineError

_START_SECONDS = 120
_NEEDS_JAVA = "LanguageTool needs Java 17 or later"


@contextmanager
def local_server() -> Iterator[str]:
    """Start a server, yield its URL, and stop it afterwards.

    language-tool-python's own launcher is not used: it gives up after 15 seconds, and then tries hundreds of ports.
    """
    java = _java()
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="errmine-") as scratch, Path(scratch, "log").open("wb") as log:
        config = Path(scratch, "server.properties")
        config.write_text("pipelineCaching=true\nmaxPipelinePoolSize=64\npipelineExpireTimeInSeconds=3600\n")
        main = ["org.languagetool.server.HTTPServer", "--port", str(port), "--config", str(config)]
        server = subprocess.Popen([java, "-cp", _class_path(), *main], stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            yield _when_ready(server, f"http://127.0.0.1:{port}", Path(log.name))
        finally:
            server.kill()
            server.wait()


def _java() -> str:
    """The path of a Java that is new enough."""
    try:
        confirm_java_compatibility()
    except (ImportError, SystemError) as error:
        raise ErrmineError(f"{_NEEDS_JAVA}: install it, or use --languagetool-url") from error
    except (SystemExit, OSError, UnicodeError, subprocess.CalledProcessError) as error:
        if isinstance(error, SystemExit) and isinstance(error.code, int):
            raise  # a signal; the library's own SystemExit carries a message
        raise ErrmineError(f"{_NEEDS_JAVA}, and {shutil.which('java')} does not tell its version") from error
    return str(shutil.which("java"))


def _class_path() -> str:
    """LTP_JAR_DIR_PATH is language-tool-python's own setting for a copy that is already there."""
    if folder := os.environ.get("LTP_JAR_DIR_PATH"):
        return str(Path(folder, "*"))
    release = LocalLanguageTool.from_version_name()
    try:
        release.download()
        return str(release.get_jar_path())
    except (OSError, LanguageToolError) as error:
        raise ErrmineError("LanguageTool could not be downloaded: go online once, or set LTP_JAR_DIR_PATH") from error


def _when_ready(server: subprocess.Popen[bytes], url: str, log: Path) -> str:
    """Wait until the server answers, and return its URL."""
    deadline = time.monotonic() + _START_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        try:
            client(url)
        except ErrmineError:
            time.sleep(0.2)
        else:
            return url
    faults = [line for line in log.read_text(errors="replace").splitlines() if re.search("Exception|Error", line)]
    raise ErrmineError(f"LanguageTool did not start: {faults[-1][:200] if faults else 'it gave no answer'}")
