"""Which of the published words are names."""

from semwarehouse_ingestion.analyses.plan import Analysis, Model, Rounds
from semwarehouse_ingestion.analyses.sample import texts_of
from semwarehouse_ingestion.concordance import scan_first_uses
from semwarehouse_ingestion.pipeline.runner import Runner
from semwarehouse_ingestion.stages.names import DOCUMENTS_A_WORD, FIND_NAMES


def plan(runner: Runner, model: Model) -> Rounds:
    texts, vocabulary = texts_of(model.layout), model.vocabulary
    words = vocabulary.table()["word"]
    yield [
        runner.task(
            FIND_NAMES,
            # Tracking a word that is published already changes nothing here.
            identity=(model.name, texts, vocabulary.table()["id"].to_list()),
            model=model.name,
            texts=texts,
            vocabulary=vocabulary.folder,
            scan=model.scan(scan_first_uses, texts.corpus, None, words, DOCUMENTS_A_WORD, None),
        )
    ]


ANALYSIS = Analysis(("names",), plan, needs=("corpus", "vocabulary"))
