"""A real PgBouncer on loopback, in front of the tests' PostgreSQL."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness import eventually, free_port


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def pgbouncer(postgres, database, **settings):
    """Gives the database's URL through the pooler, which offers TLS."""
    port, folder = free_port(), Path(tempfile.mkdtemp(dir=postgres.folder))
    certificate = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key -out certificate"
    subprocess.run(["openssl", *certificate.split()], cwd=folder, capture_output=True, check=True)
    (folder / "users").write_text('"movejoin" ""\n')
    settings |= {
        "listen_addr": "127.0.0.1",
        "listen_port": port,
        "unix_socket_dir": "",
        "auth_type": "trust",
        "auth_file": "users",
        "client_tls_sslmode": "allow",
        "client_tls_key_file": "key",
        "client_tls_cert_file": "certificate",
    }
    lines = ["[databases]", f"* = host=127.0.0.1 port={postgres.port}", "[pgbouncer]"]
    (folder / "ini").write_text("\n".join(lines + [f"{name} = {value}" for name, value in settings.items()]))
    if postgres.user:
        for path in folder, *folder.iterdir():
            shutil.chown(path, postgres.user)

    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    assert program, "PgBouncer is not installed"
    with subprocess.Popen([program, "ini"], cwd=folder, user=postgres.user) as process:
        try:
            eventually(lambda: is_listening(port) or process.poll() is not None)
            yield database.replace(f":{postgres.port}/", f":{port}/")
        finally:
            process.kill()
