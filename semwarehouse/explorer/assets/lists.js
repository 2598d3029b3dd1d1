// A list of words that a reader sorts and filters, for the rankings and the groups alike.

const ROWS_PER_PAGE = 50;
const SIZES = { large: ["large"], moderate: ["large", "moderate"], slight: ["slight"] };
const SIZE_ORDER = { large: 0, moderate: 1, slight: 2 };

const DRIVERS = {
  general: {
    title: "In general use",
    about: "No one phrase, subject or source explains the change.",
    isOfTheWord: true,
  },
  phrase: {
    title: "In one phrase",
    about: "Most of the change is the coming or going of one phrase.",
    isOfTheWord: true,
  },
  topic: {
    title: "With the subject",
    about: "What the documents are about changed, and the word’s company with it.",
    isOfTheWord: true,
  },
  source: { title: "In one source", about: "This may be one writer’s or one source’s habit." },
  name: { title: "As a name", about: "The word names someone or something else than it did." },
};

// A change is dated to a period, so a filter chooses periods. An address may give a year instead,
// which stands for the period that has it.
function chosenPeriod(value, isLast) {
  const year = Number(value);
  const byYear = isLast
    ? site.slices.findLast((each) => each.first_year <= year)
    : site.slices.find((each) => each.last_year >= year);
  return site.slices.find((each) => each.slice === value) ?? byYear;
}

function periodFilter(label, name, isLast) {
  const choices = () => [["", "Any"], ...site.slices.map(({ slice }) => [slice, slice])];
  return {
    control: (value) =>
      chooser(label, name, choices(), value && chosenPeriod(value, isLast)?.slice),
    test(value) {
      const bound = chosenPeriod(value, isLast)?.time;
      // The times of a table are rounded.
      return ({ time }) => time !== null && (isLast ? bound - time : time - bound) > -1e-4;
    },
  };
}

// Each filter is a parameter of the address, its control, and the test of a row.
const FILTERS = {
  word: {
    control: (value) => field("Word (or war*)", "word", value, WORD),
    test(value) {
      const matches = matcher(value);
      return (row) => matches(row.word);
    },
  },
  size: {
    control: (value) =>
      chooser(
        "Size",
        "size",
        [
          ["", "Any"],
          ["moderate", "Moderate or large"],
          ["large", "Large"],
          ["slight", "Slight"],
        ],
        value,
      ),
    test: (value) => (row) => Object.hasOwn(SIZES, value) && SIZES[value].includes(row.size),
  },
  driver: {
    control: (value) =>
      chooser(
        "Driver",
        "driver",
        [["", "Any"], ...Object.entries(DRIVERS).map(([name, { title }]) => [name, title])],
        value,
      ),
    test: (value) => (row) => row.driver === value,
  },
  trend: {
    control: (value) =>
      chooser(
        "Trend",
        "trend",
        [["", "Any"], ...["new", "rising", "falling", "gone"].map((v) => [v, v])],
        value,
      ),
    test: (value) => (row) => row.verdict === value,
  },
  names: {
    control: (value) =>
      chooser(
        "Names",
        "names",
        [
          ["", "Include"],
          ["without", "Leave out"],
          ["only", "Only"],
        ],
        value,
      ),
    test: (value) => (row) => Boolean(row.is_name) === (value === "only"),
  },
  uses: {
    control: (value) => field("Fewest uses", "uses", value, NUMBER),
    test: (value) => (row) => row.count >= Number(value),
  },
  since: periodFilter("From period", "since", false),
  until: periodFilter("To period", "until", true),
};

const RANK_COLUMN = { ...figures("Rank", (row) => number(row.rank)), key: (row) => row.rank };
const SIZE_COLUMN = {
  name: "Size",
  cell: (row) =>
    badge(row.size ?? (row.is_detected === false && row.q_value !== null && "not detected")),
  key: (row) => SIZE_ORDER[row.size],
};
const driverDetail = (row) => row.driver_detail && html`<bdi>${row.driver_detail}</bdi>`;
const DRIVER_COLUMN = {
  name: "Driver",
  cell: (row) =>
    row.driver && html`${row.driver} <small class="quiet">${driverDetail(row)}</small>`,
  key: (row) => row.driver,
};
const SORTED_WORD_COLUMN = { ...WORD_COLUMN, key: (row) => row.word };
const SORTED_USES_COLUMN = { ...USES_COLUMN, key: (row) => -row.count };

function sideColumn(name, side) {
  return { name, cell: (row) => wordList(row[side]), style: side };
}

// A column with a `key` can be sorted by. Rows that have no key stay last.
function sorted(rows, { key }, isReversed) {
  const keyed = rows.map((row) => [key(row) ?? null, row]);
  const order = (a, b) => (a < b ? -1 : Number(a > b)) * (isReversed ? -1 : 1);
  keyed.sort(([a], [b]) => (a === null) - (b === null) || order(a, b));
  return keyed.map(([, row]) => row);
}

function sortable(column, params) {
  if (!column.key) return column;
  const isChosen = params.sort === column.name;
  const address = here({
    sort: column.name,
    reverse: isChosen && !params.reverse ? 1 : null,
    page: null,
  });
  const heading = html`<a href="${address}" aria-label="Sort by ${column.name}">${column.name}</a
    >${isChosen && (params.reverse ? " ↑" : " ↓")}`;
  return { ...column, heading, order: isChosen && "other" };
}

function filteredList(title, { rows, sql }, columns, filters, params) {
  const tests = filters
    .filter((name) => params[name])
    .map((name) => FILTERS[name].test(params[name]));
  let kept = rows.filter((row) => tests.every((test) => test(row)));
  const by = columns.find((column) => column.key && column.name === params.sort);
  if (by) kept = sorted(kept, by, params.reverse);
  const page = pageNumber(params);
  const visible = kept.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE);
  const shown = { rows: kept, sql: tests.length ? `-- Before the filters\n${sql}` : sql };
  return html`<form class="controls">
      ${filters.map((name) => FILTERS[name].control(params[name]))}
      <button>Filter</button>
    </form>
    <p class="note" role="status">
      ${tests.length > 0 && `${number(kept.length)} of`} ${counted(rows.length, "row")}.
      ${!kept.length && params.word && chips(suggestions(params.word).map((word) => wordLink(word)))}
    </p>
    ${
      kept.length > 0 &&
      table(
        title,
        shown,
        columns.map((c) => sortable(c, params)),
        { visible },
      )
    }
    ${pager(page, kept.length, ROWS_PER_PAGE)}`;
}
