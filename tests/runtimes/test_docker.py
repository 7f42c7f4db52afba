import signal
import time

import pytest

pytestmark = pytest.mark.releases


def containers_of(docker, process):
    listed = docker.api.containers(all=True, filters={"label": "paddle-repro"})
    return [c for c in listed if c["Labels"]["paddle-repro"].endswith(f" {process.pid}")]


def test_docker_gives_the_sandboxs_results(cli, docker):
    def results(runtime):
        cells = cli.cells("box-clip", "--versions", "3.3.1", "--runtime", runtime)
        return [(cell["status"], cell["signature"], cell["frames"]) for cell in cells]

    assert results("docker") == results("sandbox")


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_no_container_outlives_an_interrupted_run(toy, docker, how):
    toy("run", "divide", "--versions", "4.0", "--runtime", "docker")
    toy.write("repros/divide/repro.py", "import time; time.sleep(100)")
    run = toy.start("run", "divide", "--versions", "4.0", "--runtime", "docker")
    while not [c for c in containers_of(docker, run) if c["State"] == "running"]:
        assert run.poll() is None
        time.sleep(0.1)
    run.send_signal(how)
    assert "Traceback" not in run.communicate()[1]
    for _ in range(300 * (how == signal.SIGKILL)):  # the engine then removes it by itself
        if containers_of(docker, run):
            time.sleep(0.1)
    assert not containers_of(docker, run)


def test_an_image_runs_with_plain_docker_and_can_be_a_lanes_source(toy, docker):
    built = toy("env", "build", "divide", "--versions", "1.0", "--runtime", "docker")
    image = docker.images.get(built.stdout.split()[-1])
    try:
        plain = docker.containers.run(image.id, detach=True, network_mode="none")
        assert plain.wait()["StatusCode"] == 128 + signal.SIGABRT
        plain.remove()
        sources = f"[{{image: '{image.id}', releases: [1.0]}}, {{image: absent, releases: [2.0]}}]"
        toy.write("matrix.yaml", f"lanes: {{toy: {{module: toy, sources: {sources}}}}}")
        there, absent = toy.cells("divide", "--versions", "all")
        assert (there["status"], absent["status"]) == ("crash", "unavailable")
        assert "docker pull absent" in absent["reason"]
    finally:
        image.remove(force=True)


def test_a_stopped_engine_is_unavailable_with_the_way_out(toy):
    toy.env["DOCKER_HOST"] = f"unix://{toy.folder}/stopped.sock"
    (cell,) = toy.cells("divide", "--versions", "1.0", "--runtime", "docker", status=3)
    assert cell["status"] == "unavailable"
    assert "Start it" in cell["reason"]


def test_docker_is_chosen_where_user_namespaces_are_blocked(toy, docker, userland):
    bubblewrap = userland[1] / "root/bin/bwrap"
    toy.command[:0] = [bubblewrap, "--dev-bind", "/", "/", "--unshare-user", "--disable-userns"]
    assert toy.statuses("divide", "--versions", "1.0") == ["crash"]
    assert "the sandbox is blocked" in toy("doctor").stdout
