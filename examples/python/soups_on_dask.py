"""A soup search on a Dask cluster: python soups_on_dask.py PREFIX SOUPS [SCHEDULER]"""

from __future__ import annotations

import json
import sys
from collections import Counter
from typing import Any

import gardner
from distributed import Client


def search_shard(numbers: range, prefix: str, rule: gardner.Rule) -> dict[str, Any]:
    # Dask already runs a task on each core.
    gardner.set_limits(threads=1)
    return gardner.soup_search(prefix, numbers, rule=rule)


def search(
    client: Client, prefix: str, numbers: range, rule: gardner.Rule, shard: int = 50_000
) -> dict[str, Any]:
    """The result of `soup_search`, from tasks of `shard` soups each."""
    shards = [numbers[start : start + shard] for start in range(0, len(numbers), shard)]
    census: Counter[str] = Counter()
    samples: dict[str, str] = {}
    unsettled: list[str] = []
    for found in client.gather(client.map(search_shard, shards, prefix=prefix, rule=rule)):
        census.update(found["census"])
        samples = found["samples"] | samples
        unsettled += found["unsettled"]
    return {
        "soups": len(numbers),
        "census": dict(census.most_common()),
        "samples": samples,
        "unsettled": unsettled,
    }


if __name__ == "__main__":
    prefix, soups, *scheduler = sys.argv[1:]
    # With no scheduler's address, Dask starts workers on this machine.
    with Client(*scheduler) as client:
        print(json.dumps(search(client, prefix, range(int(soups)), gardner.rule("B3/S23"))))
