import pytest
from served import open_site


@pytest.fixture
async def site(data_dir, clock):
    async with open_site(data_dir, clock) as opened:
        yield opened


@pytest.fixture
async def alice(site):
    return await site.client("alice")


@pytest.fixture
async def bob(site):
    return await site.client("bob")
