import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontology.advice import Names
from ontology.advice.names import identity
from ontology.advice.patterns import spelt_out
from ontology.reading import Ontology, OntologyClass, Synonym


def names_of(*labels):
    return Names(Ontology(tuple(OntologyClass(f"urn:{n}", label) for n, label in enumerate(labels))))


@pytest.mark.parametrize(
    ("label", "term"),
    [
        ("Policies", "policy"),
        ("virus", "viruses"),
        ("disease", "Diseases"),
        ("bias", "biases"),
        ("analysis", "analyses"),
        ("approach", "approaches"),
        ("Children", "child"),
        ("Child labour", "child labor"),
        ("leukaemia", "leukemia"),
        ("Regularization", "regularisations"),
        ("Research centres", "research center"),
        ("fine tuning", "fine-tuning"),
        ("data set", "datasets"),
        ("Parkinson's disease", "parkinson disease"),
        ("Mercury (planet)", "mercury"),
        ("CNN", "CNNs"),
        ("CNN", "cnns"),
        ("AIDS", "aids"),
    ],
)
def test_a_name_is_known_in_another_spelling(label, term):
    assert term in names_of(label)


@pytest.mark.parametrize(
    ("label", "term"),
    [
        ("AIDS", "aid"),
        ("Aid", "AIDS"),
        ("Economics", "economic"),
        ("News", "new"),
        ("base", "basis"),
        ("C", "C++"),
        ("GPT-3.5", "GPT-35"),
        ("hepatitis A", "hepatitis"),
        ("?", "!"),
    ],
)
def test_a_different_name_is_not_mistaken_for_a_spelling(label, term):
    assert term not in names_of(label)


def test_a_lower_case_acronym_is_not_read_as_a_plural():
    assert [entry.label for entry in names_of("Aid", "AIDS").known("aids")] == ["AIDS"]


def test_the_class_that_a_name_labels_comes_first_and_a_deprecated_one_last():
    classes = (
        OntologyClass("urn:a", "bank", deprecated=True),
        OntologyClass("urn:b", "shore", (Synonym("bank"),)),
        OntologyClass("urn:c", "Banks"),
    )
    assert [entry.iri for entry in Names(Ontology(classes)).known("bank")] == ["urn:c", "urn:b", "urn:a"]


@given(st.text(max_size=30))
def test_any_name_with_a_word_in_it_finds_its_own_class(label):
    assert label in names_of(label) or not identity(label)


@pytest.mark.parametrize(
    ("short", "before", "expected"),
    [
        ("hmm", "we train a hidden markov model", "hidden markov model"),
        ("lstm", "uses long short-term memory", "long short-term memory"),
        ("ai", "advances in artificial intelligence", "artificial intelligence"),
        ("xyz", "we train a hidden markov model", ""),
        ("bert", "as in bert", ""),
    ],
)
def test_an_acronym_is_matched_to_the_words_before_it(short, before, expected):
    assert spelt_out(short, before.split()) == expected


@given(st.text("abc1-", max_size=6), st.lists(st.text("abc1-", min_size=1, max_size=5), max_size=6))
def test_a_long_form_is_a_tail_of_the_words_that_has_the_letters_in_order(short, words):
    if form := spelt_out(short, words):
        remaining = iter(form)
        assert f" {' '.join(words)}".endswith(f" {form}")
        assert all(letter in remaining for letter in short.replace("-", ""))
