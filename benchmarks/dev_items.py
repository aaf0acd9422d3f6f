"""The items on which settings and weights are chosen. Serials that carry a test subject are dropped first."""

from collections import Counter
from dataclasses import dataclass

from service import catalogue
from service.evaluation.items import Item, build_items
from service.evaluation.predictor import TitleWords
from service.evaluation.serials import dated, dev_serials, title_words
from tracer.series import Series

SIZE = 9
MOST_PER_SUBJECT = 60


@dataclass(frozen=True)
class Dev:
    series: Series
    titles: list[TitleWords]
    items: list[Item]
    """The dev serials' answerable items, and looser ones, because those alone are too few to fit on."""


def load_dev(workspace):
    series, serials = workspace.series(), dev_serials(dated(catalogue.serials(workspace)))
    titles = title_words(serials)
    items = [item for item in build_items(serials, series) if item.answerable]
    return Dev(series, titles, items + looser_items(serials, titles, series))


def looser_items(serials, titles, series):
    """Items in which any English title, less words such as "annals", stands for a title phrase."""
    uses = Counter(word for title in titles for word in title.words)
    in_phrases = Counter(word for title in titles if title.is_phrase for word in title.words)
    framing = {word for word, count in uses.items() if count >= 8 and in_phrases[word] < 0.06 * count}
    loosened = []
    for serial in serials:
        [title] = title_words([serial])
        words = [word for word in title.words if word not in framing]
        if serial.phrase:
            loosened.append(serial)
        elif words and all(word in series.index for word in words):
            loosened.append(serial._replace(phrase=" ".join(words)))
    # A serial from before the series is asked about as if it began with it.
    first = series.periods[0].start
    loosened = [serial._replace(year=max(serial.year, first)) for serial in loosened]
    taken = Counter()
    kept = []
    for item in sorted(build_items(loosened, series), key=lambda item: item.id):
        if item.answerable and taken[item.subject] < MOST_PER_SUBJECT:
            taken[item.subject] += 1
            kept.append(item)
    return kept
