import json
import pickle
from dataclasses import dataclass, field
from types import SimpleNamespace

import pytest

from semwarehouse_ingestion.config import ReadSettings
from semwarehouse_ingestion.errors import SemwarehouseError
from semwarehouse_ingestion.readers import read_portion, read_sources
from semwarehouse_ingestion.records import Date


@dataclass
class Result:
    documents: list = field(default_factory=list)
    rejections: list = field(default_factory=list)
    notices: list = field(default_factory=list)
    portions: int = 0

    def each(self, attribute):
        return [getattr(document, attribute) for document in self.documents]

    @property
    def years(self):
        return [date.year for date in self.each("date")]

    def says(self, words):
        return any(words in notice for notice in self.notices)

    @property
    def content(self):
        """What must not depend on how the corpus was saved."""
        assert not self.rejections
        return [(d.id, d.date, d.text, d.fields) for d in self.documents]


@pytest.fixture(scope="session")
def read():
    def read(*sources, frame=None, apart=False, **options):
        result, settings, delegated = Result(), ReadSettings(**options), []

        def delegate(portions):
            reports = [{} for _ in portions]
            for portion, report in zip(pickle.loads(pickle.dumps(portions)), reports, strict=True):
                delegated.extend(read_portion(portion, settings, report))
            result.portions = len(portions)
            return json.loads(json.dumps(reports))

        corpus = sources if frame is None else frame
        own = read_sources(corpus, settings, result.notices.append, delegate if apart else None)
        for chunk in [*own, *delegated]:
            for row in chunk.documents.to_dicts():
                row["date"] = Date(row.pop("year"), row.pop("month"), row.pop("day"))
                row["fields"] = json.loads(row["fields"])
                result.documents.append(SimpleNamespace(**row))
            result.rejections += [SimpleNamespace(**row) for row in chunk.rejected.to_dicts()]
        return result

    return read


@pytest.fixture
def refusal(read):
    def refusal(*sources, **settings):
        with pytest.raises(SemwarehouseError) as caught:
            read(*sources, **settings)
        return str(caught.value)

    return refusal


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write
