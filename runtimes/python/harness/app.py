"""The guest's entry point. Importing it is the start-up that the snapshot keeps."""

import json

import wit_world
from testpilot_harness import jobs, snapshot

snapshot.prepare()


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def run(self, job: str) -> None:
        jobs.run(json.loads(job))
