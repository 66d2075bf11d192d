"""wash-fetch's job in Scrapy: scrapy runspider spider.py -a addresses=FILE"""

from collections.abc import AsyncIterator
from pathlib import Path
from typing import Any

import scrapy


class Pages(scrapy.Spider):  # type: ignore[misc]
    name = "pages"
    custom_settings = {
        "CONCURRENT_REQUESTS_PER_DOMAIN": 16,
        "DOWNLOAD_DELAY": 0,
        "FEEDS": {"stdout:": {"format": "jsonlines", "encoding": "utf8"}},
        "TELNETCONSOLE_ENABLED": False,
    }

    async def start(self) -> AsyncIterator[Any]:
        for address in Path(self.addresses).read_text().split():
            yield scrapy.Request(address)

    def parse(self, response: Any) -> dict[str, Any]:
        return {"url": response.url, "status": response.status, "html": response.text}
