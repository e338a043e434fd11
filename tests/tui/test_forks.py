import json
import subprocess
import sys

from beacon_saves import EncounterFile
from beacon_saves.encounters.starting import start_example
from beacon_tui.forecasting import Forecaster


def test_the_commands_copies_count_what_the_apps_workers_do():
    path = start_example("beacon-road")
    command = [sys.executable, "-m", "beacon_tui", "forecast", path, "--fights", "60", "--json"]
    ended = subprocess.run(command, capture_output=True, check=True)
    run = Forecaster(EncounterFile(path).history, 60)
    while not run.done:
        run.collect(wait=1)
    assert not ended.stderr
    assert run.forecast.as_json().items() <= json.loads(ended.stdout).items()
