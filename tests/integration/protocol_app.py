"""An app on agentenv_protocol's own server, which serves the folder given through its own data plane's parts."""

import base64
import sys
from pathlib import Path

from agentenv_protocol import AgentEnvEnvironment, environment_card, get_data
from agentenv_protocol.types import DATA_OBJECTS_EXTENSION_URI, FilePart, FileWithBytes


@environment_card(name="mousepad")
class Mousepad(AgentEnvEnvironment):
    @get_data
    async def files(self):
        home = Path(sys.argv[1])
        if (home / "broken").exists():
            raise OSError("the disk is gone")
        return [
            FilePart(
                file=FileWithBytes(bytes=base64.b64encode(file.read_bytes()).decode(), name=file.name),
                metadata={DATA_OBJECTS_EXTENSION_URI: {"path": file.relative_to(home).as_posix()}},
            )
            for file in sorted(home.rglob("*"))
            if file.is_file()
        ]


if __name__ == "__main__":
    Mousepad().serve()
