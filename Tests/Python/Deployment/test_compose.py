import json
import re
import subprocess

from harness import ENVIRONMENT, ROOT, movejoin


def services():
    command = ["docker-compose", "--env-file=/dev/null", "--profile=tls", "config", "--format=json"]
    return json.loads(subprocess.check_output(command, cwd=ROOT, env=ENVIRONMENT))["services"]


def test_nothing_is_published_beyond_loopback_unasked():
    ports = [
        (port["host_ip"], port["target"]) for one in services().values() for port in one.get("ports", [])
    ]
    assert sorted(ports) == [("127.0.0.1", 80), ("127.0.0.1", 443), ("127.0.0.1", 1234)]


def test_the_server_waits_for_the_migration_and_trusts_only_caddy():
    caddy, _, migrate, server = (one for _, one in sorted(services().items()))
    assert migrate["depends_on"]["database"]["condition"] == "service_healthy"
    assert server["depends_on"]["migrate"]["condition"] == "service_completed_successfully"
    assert server["environment"]["MOVEJOIN_TRUSTED_PROXY"] == caddy["networks"]["default"]["ipv4_address"]


def test_the_database_has_more_shared_memory_than_dockers_default():
    assert int(services()["database"]["shm_size"]) >= 256 << 20


def test_every_variable_that_a_deployment_sets_is_a_flag():
    files = [ROOT / "docker-compose.yml", ROOT / "Dockerfile", ROOT / "deploy/movejoin.service"]
    names = {name for file in files for name in re.findall(r"MOVEJOIN_([A-Z_]+)", file.read_text())}
    flags = re.findall(r"--([a-z-]+)", movejoin("serve", "--help").stdout)
    assert names and {name.lower().replace("_", "-") for name in names} <= set(flags)
