"""Two hosts: network namespaces with their own /dev/shm, joined by a veth pair and by nothing else."""

import json
import subprocess
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

ADDRESSES = "192.0.2.1", "192.0.2.2"
# It lives until its input closes, so no namespace can outlive the tests.
HOLD = "--net", "--mount", "sh", "-c", "mount -t tmpfs none /dev/shm && ip link set lo up && echo up && exec cat"


class Host:
    def __init__(self, pid, peer):
        self.pid, self.peer = str(pid), peer
        self.enter = "nsenter", "--target", self.pid, "--user", "--preserve-credentials", "--net", "--mount"

    def command(self, *command):
        """For a ROS process that knows the other host by its address alone."""
        return *self.enter, f"--wd={Path.cwd()}", "env", f"ROS_STATIC_PEERS={self.peer}", *command

    def run(self, line):
        return subprocess.run([*self.enter, *line.split()], check=True, capture_output=True, text=True).stdout

    def sent_bytes(self):
        return json.loads(self.run("ip -json -stats link show cabin"))[0]["stats64"]["tx"]["bytes"]


@contextmanager
def two_hosts():
    with ExitStack() as stack:

        def hold(*command, peer):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            holder = stack.enter_context(subprocess.Popen([*command, *HOLD], text=True, **pipes))
            if not holder.stdout.readline():
                raise OSError(holder.stderr.read().strip())
            return Host(holder.pid, peer)

        try:
            first = hold("unshare", "--map-root-user", peer=ADDRESSES[1])
            second = hold(*first.enter, "unshare", peer=ADDRESSES[0])
            first.run(f"ip link add name cabin type veth peer name cabin netns {second.pid}")
        except (OSError, subprocess.CalledProcessError) as error:
            pytest.skip(f"network namespaces cannot be made here: {error}")
        for host, address in zip((first, second), ADDRESSES, strict=True):
            host.run(f"ip address add {address}/24 dev cabin")
            host.run("ip link set cabin up")
        # The kernel reports a link as running up to a second later, and Fast DDS looks only when it starts.
        while not all("state UP" in host.run("ip link show cabin") for host in (first, second)):
            time.sleep(0.05)
        yield first, second
