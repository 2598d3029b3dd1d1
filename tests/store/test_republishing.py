"""A change to a few tables gives the warehouse that a whole publication would."""

import semwarehouse as sw
from semwarehouse.building import publishing
from tests.contents import contents


def test_tracking_reloads_only_stale_tables(folder, monkeypatch):
    with sw.open(folder) as warehouse:
        with monkeypatch.context() as patch:
            patch.delattr(publishing, "write_warehouse")
            warehouse.track("stone", "river", "money", jobs=1, quiet=True)
        patched = contents(folder)
        monkeypatch.setattr(publishing, "_stored_digests", lambda *_: {})
        warehouse.upgrade(jobs=1, quiet=True)
    assert [view for view, rows in contents(folder).items() if not rows.equals(patched[view])] == []
    assert "stone" in patched["coordinate_trends"]["target"]
