"""Times 200 cells over ssh against the same commands in a plain shell loop."""

import json
import socket
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

CELLS = 200
PROGRAM = Path(__file__).resolve().parent.parent / "fixtures/masked.f90"
COMPILER = "gfortran-12"


@contextmanager
def server(folder: Path) -> Iterator[list[str]]:
    """Starts a real sshd on loopback, and gives the ssh options that make the host `lab` lead to it."""
    for key in ("host", "user"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key], check=True)
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    (folder / "known").write_text(f"[127.0.0.1]:{port} {(folder / 'host.pub').read_text()}")
    (folder / "client").write_text(
        f"HostName 127.0.0.1\nPort {port}\nIdentityFile {folder}/user\nUserKnownHostsFile {folder}/known\n"
    )
    (folder / "server").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nAuthorizedKeysFile {folder}/user.pub\n"
        f"PidFile none\nStrictModes no\nPasswordAuthentication no\nSetEnv HOME={folder}\n"
    )
    subprocess.run(["mkdir", "-p", "/run/sshd"], check=False)
    with subprocess.Popen(["/usr/sbin/sshd", "-D", "-e", "-f", folder / "server"], stderr=subprocess.PIPE) as sshd:
        try:
            if sshd.stderr is None or b"listening" not in sshd.stderr.readline():
                raise RuntimeError("sshd did not start")
            yield ["-F", str(folder / "client")]
        finally:
            sshd.terminate()


def seconds_of(*command: str | Path) -> float:
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def measure(faultline: Path, config: Path, rounds: int) -> tuple[float, float]:
    """Returns the seconds that Faultline and the loop take. `config` is the folder that XDG_CONFIG_HOME names."""
    version = subprocess.check_output([COMPILER, "-dumpfullversion"], text=True).strip()
    toolchain = {"family": "GCC", "version": version, "fc": COMPILER, "flags": {"omp": "-fopenmp"}}
    loop = f"for _ in $(seq {CELLS}); do {COMPILER} -fopenmp '{PROGRAM}' -o repro && ./repro; done"
    ours, plain = [], []
    with server(config) as options:
        machine = {"name": "lab", "ssh": "lab", "ssh_options": options, "toolchains": [toolchain]}
        targets = [{"name": f"CPU {number}", "device": False} for number in range(CELLS)]
        (config / "faultline").mkdir(exist_ok=True)
        (config / "faultline/machines.json").write_text(json.dumps({"machines": [machine | {"targets": targets}]}))
        for number in range(rounds):
            workspace = config / f"reruns-{number}.faultline"
            seconds_of(faultline, "new", "it", PROGRAM, "--expect", "out:n=1", "--symptom", "wrong", "-w", workspace)
            plain.append(seconds_of("ssh", *options, "lab", loop))
            ours.append(seconds_of(faultline, "rerun", "it", "--machine", "lab", "--yes", "-w", workspace))
            shown = json.loads(subprocess.check_output([faultline, "show", "it", "--json", "-w", workspace]))
            if [cell["state"] for cell in shown["cells"]] != ["correct"] * CELLS:
                raise RuntimeError("the rerun left cells that are not correct")
    return statistics.median(ours), statistics.median(plain)
