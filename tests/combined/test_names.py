"""Names and identifiers against terms, in texts that the model was not fitted on."""

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from graphterm.api.extraction import read_study
from graphterm.candidates.listed import find
from graphterm.candidates.table import Candidates
from graphterm.combined.name_features import name_features
from graphterm.combined.name_features.code import Code
from graphterm.combined.names import INTERCEPT, WEIGHTS, name_probability
from graphterm.methods.combined.probability import candidate_spans
from graphterm.settings import Settings

MANUAL = """Backups are made with Vaultix, which keeps each snapshot in an archive.
Run the vxctl command to list a snapshot, or vxctl --prune to delete one; see vxctl(8).
The daemon reads /etc/vaultix/store.conf, where max_snapshot_age sets the retention period.
Each filesystem has a checksum, and Vaultix sends it over TLS. Use vxctl -v to see the checksum."""
CHINESE_MANUAL = """备份由 Vaultix 完成，每个快照都保存在归档中。
运行 vxctl 命令可以列出快照，vxctl --prune 则删除快照，参见 vxctl(8)。
守护进程读取 /etc/vaultix/store.conf 文件，其中 max_snapshot_age 规定保留期限。
每个文件系统都有校验和，Vaultix 通过 TLS 发送校验和。用 vxctl -v 可以查看校验和。"""
PAPER = """As Johnson et al. showed in Sweden, the Fourier transform of the signal feeds a CNN.
Cells from the University of Tromsk were washed in NaCl, and their DNA was stained.
Both imatinib and Fe2O3 raised the level of p53, and BRCA1 was silent in vitro."""
CHINESE_PAPER = """本文用卡尔曼滤波和 CNN 处理 DNA 信号，输出层采用 softmax 函数。
样品取自青海省，经 NaCl 溶液清洗后测定 p53 和 vimentin 的含量。"""
CONTRACT = """This agreement is between Quillon Freight Limited and the Customer.
"Service Credits" means the sums that the Supplier owes. The Supplier shall pay the Service Credits
to the Customer, and shall keep all Confidential Information secret."""
STATUTE = """依照《中华人民共和国种子法》的规定，股份有限公司可以向人民法院起诉。
中国气象局会同中央银行和商业银行制定办法，规定播种的深度。
澜屿种业有限公司在四川省和重庆保税港设立仲裁机构，并取得营业执照。"""

CASES = [
    (MANUAL, "Vaultix|vxctl|vxctl command|max_snapshot_age", "snapshot|filesystem|daemon|TLS"),
    (CHINESE_MANUAL, "Vaultix|vxctl|vxctl 命令|max_snapshot_age", "快照|文件系统|守护进程|TLS"),
    (
        PAPER,
        "Johnson|Sweden|University of Tromsk",
        "Fourier transform|CNN|DNA|NaCl|imatinib|Fe2O3|p53|BRCA1|in vitro",
    ),
    (CHINESE_PAPER, "青海省", "卡尔曼滤波|CNN|DNA|softmax 函数|NaCl|p53|vimentin"),
    (CONTRACT, "Quillon Freight Limited", "Supplier|Service Credits|Confidential Information"),
    (
        STATUTE,
        "中华人民共和国种子法|中国气象局|澜屿种业有限公司|四川省|重庆保税港",
        "股份有限公司|中央银行|深度|人民法院|商业银行|仲裁机构|营业执照",
    ),
]


def study_of(*texts):
    return read_study(None, Settings(), texts=texts)


def probabilities(texts, strings):
    tokens = study_of(*texts).tokens
    candidates = Candidates.of(tokens, find(tokens, strings).spans)
    rows = [candidates.locate(find(tokens, [string]).fingerprints).item() for string in strings]
    return dict(zip(strings, name_probability(candidates)[rows], strict=True))


def called_names(texts, strings):
    return [string for string, chance in probabilities(texts, strings).items() if chance > 0.5]


@pytest.mark.parametrize(("text", "names", "terms"), CASES, ids=range(len(CASES)))
def test_names_are_told_from_terms(text, names, terms):
    assert called_names([text], f"{names}|{terms}".split("|")) == names.split("|")


def test_a_corpus_may_mix_the_languages():
    strings = ["vxctl", "中国气象局", "snapshot", "人民法院"]
    assert called_names([MANUAL, STATUTE], strings) == strings[:2]


def test_a_probability_does_not_depend_on_the_other_candidates_or_the_order_of_documents():
    texts = [MANUAL, STATUTE, PAPER]
    among_others = probabilities(texts, ["vxctl", "vxctl command", "Sweden", "四川省"])
    for string, chance in among_others.items():
        assert probabilities(texts[::-1], [string]) == {string: chance}


def test_units_formulas_and_a_stray_file_are_not_software():
    text = "Give 5 mg/kg/day of (2S)-proline, i.e. 3 元/kg, and log it in doses.csv. " + PAPER
    assert Code(study_of(text).tokens).software.tolist() == [0]
    assert Code(study_of(MANUAL).tokens).software.tolist() == [1]


def test_a_manual_without_its_examples_is_still_software():
    text = "Open the menu and choose a command. The dialog shows the directory. " * 2
    assert Code(study_of(text).tokens).software.tolist() == [1]


def test_the_weights_are_those_of_the_features():
    study = study_of(MANUAL, STATUTE)
    features = name_features(Candidates.of(study.tokens, candidate_spans(study)))
    assert [INTERCEPT, *(name for name, _ in features)] == list(json.loads(WEIGHTS.read_bytes()))


def test_no_candidates():
    tokens = study_of(MANUAL).tokens
    assert name_probability(Candidates.of(tokens, find(tokens, []).spans)).shape == (0,)


PIECES = [*"-/()《》$.\n", " ", " ", "ls", "a_b", "Bank", "DNA", "1", "the", "中国", "命令", "法"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_every_feature_lies_between_zero_and_one(text):
    study = read_study(None, Settings(language="zh"), texts=["ls 命令" + text])
    candidates = Candidates.of(study.tokens, candidate_spans(study))
    for name, values in [*name_features(candidates), ("all", name_probability(candidates))]:
        assert values.shape == (len(candidates),), name
        assert np.all((values >= 0) & (values <= 1)), name
