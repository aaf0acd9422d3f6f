"""Print random titles that contain "journal of", each with its phrase, to be judged by eye.

The rules were written while looking at half of the titles, chosen by a hash. This draws from the other half.
"""

import argparse
import hashlib
import random
from pathlib import Path

from service.catalogue import title_phrase
from service.tables import read_table

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("serials", type=Path, help="a table with a title column")
    parser.add_argument("--size", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    titles = {row.cells["title"] for row in read_table(options.serials, {"title": ["title"]})}
    unseen = [
        t for t in sorted(titles) if "journal of" in t.lower() and hashlib.md5(t.encode()).digest()[0] % 2
    ]
    for number, title in enumerate(random.Random(options.seed).sample(unseen, options.size), 1):
        print(number, title, "=>", title_phrase(title))
