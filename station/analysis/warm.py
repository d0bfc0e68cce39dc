"""`python -m station.analysis.warm [GAME…]` compiles the kernels into the disk cache, unless they are there."""

import sys

from station.core.registry import GAMES
from station.errors import StationError, quote, suggest
from station.kernel.cache import compile_to_disk
from station.kernel.optional import SLOWER, numba_loads


def main(games: list[str]) -> int:
    if not numba_loads():
        print(f"There is nothing to compile. {SLOWER}")
        return 0
    for game in games or GAMES:
        if game not in GAMES:
            print(f"Error: there is no game {quote(game)}. {suggest(game, GAMES)}", file=sys.stderr)
            return 2
        title = GAMES[game].variant.TITLE
        try:
            print(f"{title}: {'compiled' if compile_to_disk(game) else 'ready'}.", flush=True)
        except (OSError, StationError) as problem:
            reason = str(problem).rstrip(".")
            print(f"Error: {title} cannot be kept: {reason}. Set STATION_CACHE to a folder of yours.", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
