"""A stand-in for a container: a scratch root that borrows the host's /usr, read-only. It needs root, and no Docker."""

import asyncio
import os
import shutil
import signal
import tempfile
from pathlib import Path

# The mounts live in a namespace that ends with the command.
ENTER = """
root=$1; shift
mount --bind -o ro /usr "$root/usr" && mount --bind /dev/null "$root/dev/null" || exit 125
while [ "$1" != -- ]; do mount --bind "$1" "$root$2" || exit 125; shift 2; done
uid=$2; shift 2
exec chroot --userspec="$uid:$uid" --groups="$uid" "$root" env "$@"
"""


class Chroot:
    def __init__(self, mounts=()):
        self.root, self.mounts = Path(tempfile.mkdtemp(prefix="reac-root-")), list(mounts)
        self.root.chmod(0o755)
        for folder in ("usr", "dev", "etc", "home", "tmp", "var/tmp", *(target for _, target in self.mounts)):
            self.on_host(folder).mkdir(parents=True)
        for folder in ("tmp", "var/tmp"):
            self.on_host(folder).chmod(0o1777)
        for folder in ("bin", "sbin", "lib", "lib64"):
            self.on_host(folder).symlink_to(f"usr/{folder}")
        self.on_host("dev/null").touch()
        self.on_host("etc/passwd").write_text("root:x:0:0::/root:/bin/bash\n")

    def on_host(self, path):
        return self.root / str(path).lstrip("/")

    def remove(self):
        shutil.rmtree(self.root)

    async def run(self, command, *, cwd, user, env=None, stdin=None):
        """The exit status, stdout and stderr. As in Docker, $HOME comes from the account."""
        uid = "0" if user in (None, "root") else str(user)
        accounts = [line.split(":") for line in self.on_host("etc/passwd").read_text().splitlines()]
        home = next((fields[5] for fields in accounts if fields[2] == uid), "/")
        variables = [f"{name}={value}" for name, value in {"HOME": home, **(env or {})}.items()]
        mounts = [path for mount in self.mounts for path in mount]
        process = await asyncio.create_subprocess_exec(
            *("unshare", "--mount", "sh", "-c", ENTER, "sh", self.root, *mounts, "--", uid),
            *("--chdir", cwd, *variables, *command),
            env={"PATH": "/usr/sbin:/usr/bin"},
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
            start_new_session=True,
        )
        try:
            output = await process.communicate(stdin or b"")
        except asyncio.CancelledError:
            os.killpg(process.pid, signal.SIGKILL)
            await process.wait()
            raise
        return process.returncode, *(stream.decode(errors="replace") for stream in output)
