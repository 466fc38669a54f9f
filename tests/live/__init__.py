import asyncio
from concurrent.futures import ThreadPoolExecutor


def run(scenario):
    # On a thread of its own, since Playwright may have a loop running on this one.
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(scenario, 60)).result()


async def until(check):
    while not check():
        await asyncio.sleep(0.005)
