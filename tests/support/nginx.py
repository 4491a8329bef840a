"""A real nginx of our own on loopback, with TLS, set up as docs/hosting.md says."""

import os
import re
import shutil
import socket
import ssl
import subprocess
from pathlib import Path

from .server import wait_for

MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
_TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def documented_location(upstream_port):
    """The manual's own `location` block, so that what it tells hosts is what is tested."""
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    return block.replace("127.0.0.1:8052", f"127.0.0.1:{upstream_port}")


class Nginx:
    def __init__(self, folder, port, location):
        self.folder = Path(folder)
        self.folder.mkdir(parents=True)
        self.port = port
        self.access_log = self.folder / "access.log"
        certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        request = (
            "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 "
            "-subj /CN=localhost -addext subjectAltName=DNS:localhost,IP:127.0.0.1"
        )
        subprocess.run(
            [*request.split(), "-keyout", key, "-out", certificate], check=True, capture_output=True
        )
        self.tls = ssl.create_default_context(cafile=certificate)
        temporary = "".join(f"{name}_temp_path {self.folder}/{name};\n" for name in _TEMPORARY)
        (self.folder / "nginx.conf").write_text(f"""
            daemon off;
            master_process off;
            pid {self.folder}/nginx.pid;
            {"user root;" if os.geteuid() == 0 else ""}
            events {{}}
            http {{
                {temporary}
                access_log {self.access_log};
                server {{
                    listen 127.0.0.1:{port} ssl;
                    ssl_certificate {certificate};
                    ssl_certificate_key {key};
                    {location}
                }}
            }}
        """)

    def __enter__(self):
        program = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin:/usr/local/sbin")
        assert program, "nginx is not installed: scripts/test installs it"
        errors = self.folder / "error.log"
        self.process = subprocess.Popen(
            [program, "-p", self.folder, "-c", self.folder / "nginx.conf", "-e", errors]
        )

        def listening():
            assert self.process.poll() is None, errors.read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", self.port)) == 0

        wait_for(listening)
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.wait(30)
