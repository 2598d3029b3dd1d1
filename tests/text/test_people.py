import polars as pl
import pytest

from semwarehouse_ingestion.text.people import split_names


@pytest.mark.parametrize(
    "column",
    [
        {"Miller, John, 1775-1817": None, "Baker, John, 1801-1870": None, "Cole, John": None},
        {"Lee, Ann, Jr.": None, "Van Dyke, Mary Ann": None, "Ministry of Health and Welfare": None},
        {"Lee, A., Wu, B. C., & Dunn, C.": "Lee, A./Wu, B. C./Dunn, C.", "Lee, A.": None},
        {"Lee A., Wu B., Dunn C.": "Lee A./Wu B./Dunn C.", "Lee A., Wu B.": "Lee A./Wu B."},
        {"Ann Lee, Jr., Bo Wu and Cy Dunn": "Ann Lee, Jr./Bo Wu/Cy Dunn"},
        {"Lee, Ann and Wu, Bo": "Lee, Ann/Wu, Bo", "Lee, Ann, Wu, Bo": "Lee, Ann/Wu, Bo"},
        {"Lee, Ann;Wu, Bo": "Lee, Ann/Wu, Bo"},
    ],
)
def test_a_comma_parts_people_and_not_their_names(column):
    expected = [names.split("/") if names else [cell] for cell, names in column.items()]
    assert split_names(pl.Series("author", list(column))).to_list() == expected
