"""Other people's files, with all their quirks. The counts are those that their sources state."""

import pytest

import workbench

TABLES = {
    "IS_journal_tip_spam.arff": (
        "class1",
        {"positive": "notspam", "drop": "class2"},
        7076,
        3538,
        60,
    ),
    "credit_processed.csv": ("NoDefaultNextMonth", {}, 30000, 23364, 17),
    "german_processed.csv": ("GoodCustomer", {"drop": "Gender,PurposeOfLoan"}, 1000, 700, 27),
    "banknote_authentication.csv": (-1, {}, 1372, 610, 4),
    "pima-indians-diabetes.csv": (-1, {}, 768, 268, 8),
    "phoneme.csv": (-1, {}, 5404, 1586, 5),
    "cs-training-first2000.csv": ("SeriousDlqin2yrs", {"missing": "mean"}, 2000, 116, 10),
}
NETWORKS = {
    "polblogs.gml": (None, {"label": "value"}, 1490, 732, 19090),
    "polbooks.gml": (None, {"label": "value", "positive": "c"}, 105, 49, 441),
    "football.gml": (None, {"label": "value", "positive": range(12)}, 115, 115, 613),
    "email-Eu-core.txt": (
        "email-Eu-core-department-labels.txt",
        {"positive": range(42)},
        1005,
        1005,
        25571,
    ),
    "cora_edgelist.txt": ("cora_labels.txt", {"positive": range(7)}, 2708, 2708, 5429),
    "PTBR_edges.csv": ("PTBR_target.csv", {"label": "mature"}, 1912, 661, 31299),
}


@pytest.mark.parametrize("name", TABLES)
def test_every_table_goes_in(name, data):
    label, options, *counts = TABLES[name]
    instance = workbench.import_table(data / "tables" / name, label, **options)
    assert [
        len(instance),
        instance.positive.sum(),
        instance.cost.coordinates.floats.shape[1],
    ] == counts


@pytest.mark.parametrize("name", NETWORKS)
def test_every_labelled_network_goes_in(name, data):
    labels, options, *counts = NETWORKS[name]
    folder = data / "graphs"
    instance = workbench.import_graph(folder / name, labels and folder / labels, **options)
    assert [len(instance), instance.positive.sum(), len(instance.cost.edges.sources)] == counts


def test_a_graphml_file_without_a_namespace_takes_a_label_file(data, write):
    labels = write("labels.csv", "".join(f"{node},{node % 2}\n" for node in range(1, 35)))
    instance = workbench.import_graph(data / "graphs/karate.graphml", labels)
    assert instance.reach().counts.sum() == 34 + 2 * 78


def test_labels_of_another_numbering_are_refused(data):
    with pytest.raises(workbench.InputError, match="no row for"):
        workbench.import_graph(
            data / "graphs/cora.cites", data / "graphs/cora_labels.txt", positive=1
        )


def test_the_shuffled_fico_matrix_has_a_zero_diagonal_and_two_exact_solvers_agree(data):
    files = {"weights": "fico_old_px.csv", "probabilities": "fico_old_pyx.csv"}
    paths = {role: data / "tables" / name for role, name in files.items()}
    instance = workbench.import_matrix(data / "tables/fico_old_cost.csv", **paths, scale=4)
    assert workbench.inspect(instance).violation.axiom == "symmetry"
    assert instance.total_mass > 2**100
    assert workbench.solve(instance).payoff == workbench.solve(instance, "rc2").upper_bound
