"""Rebuild the Chinese texts that the zh-*.tsv labels describe. See README.md in this folder."""

import argparse
import gzip
import json
import re
import shutil
from pathlib import Path

import lxml.html

# Each entry is a part of exactly one document's id in zh-law-large.
REGULATIONS = {
    "zh-law-statutes": """
        《刑事诉讼法》的解释(2021 《民事诉讼法》的解释(2022-04-02
        《行政诉讼法》的解释 合同编通则若干问题 有关担保制度的解释 婚姻家庭编的解释（一）
        审理企业破产案件若干问题 审理垄断民事纠纷 办理贪污贿赂刑事案件 审理毒品犯罪案件
        办理环境污染刑事案件适用法律若干问题的解释(2023 劳动争议案件适用法律问题的解释（一）
        施工合同纠纷案件适用法律问题的解释（一） 《海事诉讼特别程序法》 《仲裁法》若干问题
        专利法实施细则(2023 行政法规/著作权法实施条例 行政法规/土地管理法实施条例
        行政法规/不动产登记暂行条例 行政法规/行政复议法实施条例 行政法规/招标投标法实施条例
        行政法规/内河交通安全管理条例 行政法规/农药管理条例(2022
        市场主体登记管理条例实施细则
    """,
    "zh-finance": """
        企业所得税法实施条例 个人所得税法实施条例 税收征收管理法实施细则
        行政法规/增值税暂行条例 行政法规/消费税暂行条例 进出口关税条例 企业财务会计报告条例
        总会计师条例 审计法实施条例 预算法实施条例 企业债券管理条例 储蓄管理条例 外汇管理条例
        外资银行管理条例 存款保险条例 征信业管理条例 非银行支付机构监督管理条例
        金融资产管理公司条例 金融违法行为处罚办法 融资担保公司监督管理条例 票据管理实施办法
        外资保险公司管理条例 行政法规/农业保险条例 机动车交通事故责任强制保险条例
        期货交易管理条例 证券公司监督管理条例 证券公司风险处置条例(2023
        私募投资基金监督管理条例 股票发行与交易管理暂行条例 外债统计监测暂行规定 审理信用证纠纷
        审理票据纠纷 审理融资租赁合同纠纷 证券市场虚假陈述侵权 审理银行卡民事纠纷
        《保险法》若干问题的解释（三） 审理海上保险纠纷
    """,
}

MANUALS = {
    "kicad": "usr/share/doc/kicad/help/zh/*.html",
    "handbook": "usr/share/doc/debian-handbook/html/zh-CN/sect.*.html",
    "calc": "usr/share/libreoffice/help/zh-CN/text/scalc/guide/*.html",
    "writer": "usr/share/libreoffice/help/zh-CN/text/swriter/guide/*.html",
    "chart": "usr/share/libreoffice/help/zh-CN/text/schart/01/*.html",
    "draw": "usr/share/libreoffice/help/zh-CN/text/sdraw/guide/*.html",
}
MAX_MANUAL_CHARACTERS = 110_000  # So that no one manual dominates the corpus.
BLOCKS = "//p | //h1 | //h2 | //h3 | //h4 | //div[@class='para'][not(.//div)]"


def regulations(corpora: Path, titles: list[str]) -> dict[str, str]:
    """Return the text of each regulation, by document name."""
    with gzip.open(corpora / "zh-law-large" / "docs.jsonl.gz", "rt", encoding="utf-8") as lines:
        records = [json.loads(line) for line in lines]
    texts = {}
    for number, title in enumerate(titles):
        (record,) = (record for record in records if title in record["id"])
        texts[f"{number:02}"] = record["text"]
    return texts


def translated_paragraphs(page: Path) -> list[str]:
    """Return the paragraphs and headings of a page, without those left in English."""
    tree = lxml.html.fromstring(page.read_bytes(), parser=lxml.html.HTMLParser(encoding="utf-8"))
    paragraphs = (" ".join(block.text_content().split()) for block in tree.xpath(BLOCKS))
    return [text for text in paragraphs if len(re.findall("[一-鿿]", text)) > 0.3 * len(text)]


def manuals(packages: Path) -> dict[str, str]:
    """Return the text of each page, by document name, keeping a repeated paragraph once."""
    texts = {}
    for manual, pattern in MANUALS.items():
        pages = sorted(packages.glob(pattern))
        if not pages:
            raise SystemExit(f"{packages}: nothing matches {pattern}")
        seen: set[str] = set()
        for page in pages:
            new = [text for text in dict.fromkeys(translated_paragraphs(page)) if text not in seen]
            if new and sum(map(len, seen)) < MAX_MANUAL_CHARACTERS:
                seen.update(new)
                texts[f"{manual}-{page.stem}"] = "\n".join(new) + "\n"
    return texts


def main() -> None:
    """Write OUT/<name>/docs and OUT/<name>/labels.tsv for each corpus."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="the folder that holds zh-law-large")
    parser.add_argument("packages", type=Path, help="the folder of unpacked Debian packages")
    parser.add_argument("out", type=Path)
    args = parser.parse_args()

    built = {name: regulations(args.corpora, ids.split()) for name, ids in REGULATIONS.items()}
    built["zh-manuals"] = manuals(args.packages)
    for name, texts in built.items():
        docs = args.out / name / "docs"
        docs.mkdir(parents=True, exist_ok=True)
        for document, text in texts.items():
            (docs / f"{document}.txt").write_bytes(text.encode())
        shutil.copy(Path(__file__).with_name(f"{name}.tsv"), docs.with_name("labels.tsv"))


if __name__ == "__main__":
    main()
