"""Made-up corpora, catalogues and ontologies of any size, for timing. The words mean nothing."""

import json

import numpy as np

TOPIC_WORDS = 40
DOCUMENT_TOKENS = 400


def spell(number):
    syllables = [a + b for a in "bdfgklmnprstvz" for b in "aeiou"]
    return "".join(syllables[number // 70**place % 70] for place in range(3))


def vocabulary_size(tokens):
    """Heaps's law, as in English."""
    return int(12 * tokens**0.5) // TOPIC_WORDS * TOPIC_WORDS


def write_corpus(path, tokens, seed):
    """Six decades of documents, each half common words and half the words of one topic. Some topics rise."""
    draw, size = np.random.default_rng(seed), vocabulary_size(tokens)
    words, topics = np.array([spell(number) for number in range(size)]), size // TOPIC_WORDS
    with path.open("w", encoding="utf-8") as out:
        for _ in range(tokens // DOCUMENT_TOKENS):
            year = int(draw.integers(1960, 2020))
            topic = draw.integers(topics if year >= 2000 else int(topics * 0.95))
            common = (size ** draw.random(DOCUMENT_TOKENS)).astype(int) - 1
            own = topic + topics * draw.integers(TOPIC_WORDS, size=DOCUMENT_TOKENS)
            chosen = words[np.where(draw.random(DOCUMENT_TOKENS) < 0.5, common, own)]
            text = ". ".join(" ".join(sentence) for sentence in chosen.reshape(-1, 20))
            out.write(json.dumps({"year": year, "text": text}) + "\n")


def topical(draw, tokens, count):
    """A topic, and some of its words."""
    topics = vocabulary_size(tokens) // TOPIC_WORDS
    topic = int(draw.integers(min(topics * 0.9, 700)))
    return topic, [spell(topic + topics * int(at)) for at in draw.choice(12, count, replace=False)]


def write_catalogue(path, serials, tokens, seed):
    draw, lines = np.random.default_rng(seed), ["title,year,subjects"]
    for _ in range(serials):
        topic, words = topical(draw, tokens, 2)
        subject = f"{spell(topic)} {spell(int(draw.integers(1 + serials // 5000)))}".capitalize()
        lines.append(f"Journal of {' '.join(words)},{draw.integers(1960, 2020)},{subject}--Periodicals")
    path.write_text("\n".join(lines), encoding="utf-8")


def write_ontology(path, classes, tokens, seed):
    draw, stanzas = np.random.default_rng(seed), ["format-version: 1.2\nontology: made"]
    for number in range(classes):
        _, words = topical(draw, tokens, 3)
        label = " ".join(words[: 1 + number % 2])
        synonym = f'\nsynonym: "{words[2]}" EXACT []' if number % 3 == 0 else ""
        parent = f"\nis_a: MADE:{number // 8}" if number else ""
        stanzas.append(f"[Term]\nid: MADE:{number}\nname: {label}{synonym}{parent}")
    path.write_text("\n\n".join(stanzas) + "\n", encoding="utf-8")


def write_vectors(folder, words, seed):
    draw = np.random.default_rng(seed)
    folder.mkdir()
    for year in (1900, 1910, 1920):
        rows = draw.standard_normal((words, 100), dtype=np.float32)
        records = (f"{spell(number)} ".encode() + row.tobytes() for number, row in enumerate(rows))
        (folder / f"{year}_{year + 9}.w2v").write_bytes(f"{words} 100\n".encode() + b"".join(records))
