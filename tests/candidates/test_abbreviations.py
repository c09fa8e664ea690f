import pytest

import graphterm

TURBINES = (
    "A wind turbine (WT) has a rotor. Each WT has a gearbox. Both WTs and a wind turbine turn."
)


def rows(texts, **settings):
    terms = graphterm.extract(texts=texts, top="all", **settings).terms
    return {row.term: row for row in terms.itertuples()}


@pytest.mark.parametrize(
    ("text", "long", "short"),
    [
        (TURBINES, "wind turbine", "WT"),
        ("We train hidden Markov models (HMMs). An HMM has states.", "hidden Markov models", "HMM"),
        ("The time to treatment (TT) was short. The TT fell.", "time to treatment", "TT"),
        ("The SOC (state of charge) fell. The SOC is low.", "state of charge", "SOC"),
        ("The cost of energy (COE) fell. The COE is low.", "cost of energy", "COE"),
        (
            "卷积神经网络（convolutional neural network，CNN）很常见。CNN很深。",
            "卷积神经网络",
            "CNN",
        ),
        ("支持向量机（SVM）是分类器。支持向量机很快。我们用SVM。", "支持向量机", "SVM"),
        ("支持向量机（support vector machine，SVM）是一种分类器。", "支持向量机", "SVM"),
        ("系统中的支持向量机（SVM）是分类器。支持向量机很快。", "支持向量机", "SVM"),
        ("An SVM (support vector machine) is trained.", "support vector machine", "SVM"),
        ("The Single Supervisory Mechanism (SSM) works.", "Single Supervisory Mechanism", "SSM"),
        (
            "《中华人民共和国公司法》（以下简称《公司法》）已修订。",
            "中华人民共和国公司法",
            "公司法",
        ),
        ("脑性瘫痪（以下简称“脑瘫”）很常见。脑瘫需要康复。", "脑性瘫痪", "脑瘫"),
    ],
)
def test_an_abbreviation_is_a_variant_of_its_long_form(text, long, short):
    found = rows(text)
    assert short in found[long].variants.split("|")
    assert short not in found


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("The gearbox (NREL) failed. NREL built it.", "NREL"),
        ("卷积神经网络（LeNet）很早。LeNet很小。", "LeNet"),
        ("这种系统（MU-MIMO）很快。MU-MIMO很新。", "MU-MIMO"),
        ("常见的加速器（GPU, TPU）都很快。TPU很新。", "TPU"),
        ("设备的存储容量（GB）见下表。内存为8 GB。", "GB"),
        ("在湖泊设立的管理机构（以下简称管理机构）负责。", "管理机构"),
        ("商业银行、政策性银行（以下简称银行）应当登记。银行设立。", "银行"),
        ("额定功率（MW）见下表。一号机为5MW。", "MW"),
        ("The memory bandwidth (MB) is in the table. It has 8 MB, not 16 MB.", "MB"),
        ("图纸可以存为PDF（Java工具）。PDF很常见。Java工具很多。", "PDF"),
        ("图纸可以存为PDF（默认格式）。PDF很常见。", "PDF"),
        ("我们采用改进的粒子群算法（IPSO）。粒子群算法很快。", "IPSO"),
        ("我们采用修正的牛顿迭代法（modified Newton method，MNM）。牛顿迭代法很快。", "MNM"),
        ("药物包括：糖皮质激素（ICS）。" + "糖皮质激素可以口服。" * 12, "ICS"),
        ("肿瘤分期（III）较晚。", "III"),
        ("操作系统（UNIX）很稳定。", "UNIX"),
        ("Positron emission tomography (PET) finds tumours. A pet helps. A pet is warm.", "pet"),
        ("A wind turbine (WT) turns. A water tank (WT) holds water.", "WT"),
    ],
)
def test_what_is_no_clear_abbreviation_keeps_its_row(text, short):
    assert short in rows(text)


def test_a_name_for_short_in_one_contract_does_not_bind_other_documents():
    texts = ["保险公司（以下简称公司）承保。", "公司设立。" * 30]
    assert "公司" in rows(texts)
    assert "公司" not in rows(texts[:1])


def test_the_row_counts_and_answers_to_both_forms():
    result = graphterm.extract(texts=TURBINES)
    assert rows(TURBINES)["wind turbine"].frequency == 5
    assert result.contexts("WT")["term"].tolist() == [
        "wind turbine",
        "WT",
        "WT",
        "WTs",
        "wind turbine",
    ]
    assert result.explain("WT").summary.endswith("as wind turbine")


@pytest.mark.parametrize(
    ("settings", "listed"),
    [
        ({"reject": ["wind turbine"]}, set()),
        ({"known": ["WT"]}, set()),
        ({"reject": ["WT"]}, {"wind turbine"}),
        ({"reject": ["wind turbine"], "accept": ["WT"]}, {"WT"}),
        ({"known": ["wind turbine"], "accept": ["WT"]}, {"WT"}),
        ({"candidates": ["wind turbine", "WT"]}, {"wind turbine", "WT"}),
    ],
)
def test_the_users_lists_can_part_the_two(settings, listed):
    assert {"wind turbine", "WT"} & set(rows(TURBINES, **settings)) == listed
