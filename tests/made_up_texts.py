"""A small corpus whose meanings are known: three topics, and one word that changes topic."""

import random

TOPICS = {
    "sea": ["ship", "sail", "harbour", "anchor", "tide", "mast", "keel", "voyage"],
    "farm": ["wheat", "plough", "barn", "harvest", "cattle", "field", "hay", "orchard"],
    "computing": ["screen", "keyboard", "program", "disk", "cable", "printer", "byte", "modem"],
}


def topical_documents(per_topic=60, years=(1955, 1965, 1975)):
    """A mouse is on the farm until the last year, and then by a computer. "Tawny owl" is a fixed phrase."""
    rng = random.Random(0)
    documents = []
    for year in years:
        for topic, words in TOPICS.items():
            extra = ["mouse"] if topic == ("computing" if year == years[-1] else "farm") else []
            for _ in range(per_topic):
                text = " and the ".join(rng.choices(words + extra, k=12))
                documents.append((year, text + (" with a tawny owl." if topic == "farm" else ".")))
    rng.shuffle(documents)
    return documents


def cosine(series, period, first, second):
    rows = [series.rows(period)[series.index[word]] for word in (first, second)]
    assert min(rows) >= 0
    return float(series.vectors(period)[rows[0]] @ series.vectors(period)[rows[1]])
