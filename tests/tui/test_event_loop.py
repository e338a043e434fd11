import asyncio

from beacon_saves.settings import Settings
from beacon_tui.app import BeaconApp
from beacon_tui.screens.home import HomeScreen


def test_the_app_starts_tasks_the_same_way_on_every_python():
    """Pilot tests never have the eager tasks that Textual gives a real run from Python 3.12."""
    factories = []

    async def look(pilot):
        factories.append(asyncio.get_running_loop().get_task_factory())
        pilot.app.exit()

    async def run():
        asyncio.get_running_loop().set_task_factory(
            lambda loop, coroutine, **options: asyncio.Task(coroutine, loop=loop, **options)
        )
        await BeaconApp(Settings()).start(HomeScreen()).run_async(headless=True, auto_pilot=look)

    asyncio.run(run())
    assert factories == [None]
