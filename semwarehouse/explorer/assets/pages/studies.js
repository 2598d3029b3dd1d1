PAGES.studies = {
  load: (params) => load("studies", params),
  view(page, params) {
    const { study, titles, fields, lists, problems = {}, result } = page;
    // A word stays as the study changes.
    const link = ([name, title]) =>
      html`<a href="${href("studies", { study: name, word: params.word })}"
        ${name === study && html`aria-current="true"`}>${title}</a>`;
    const control = (each) =>
      STUDY_FIELDS[each.kind](each, params[each.name], problems[each.name], lists);
    return html`<h1>${titles.find(([name]) => name === study)[1]}</h1>
      ${chips(titles.map(link))}
      ${caution(...site.omissions)}
      <form class="controls study">
        <input type="hidden" name="study" value="${study}">
        ${fields.map(control)}
        <button class="main">Show</button>
      </form>
      ${result && studyResult(result, params)}`;
  },
};

const typedField = (attributes) => (each, value, problem) =>
  field(each.label, each.name, value, attributes, problem);

function columnField({ label, name, is_required }, value, problem) {
  const names = [...columnNames(), "year"].map((column) => [column, column]);
  const choices = [["", is_required ? "Choose…" : "Nothing"], ...names];
  return html`<div class="field">
    ${chooser(label, name, choices, value)} ${problemNote(name, problem)}
  </div>`;
}

function textArea({ label, name }, value, problem, example, more) {
  return html`<div class="field list">
    <label>${label} <textarea name="${name}" rows="3" placeholder="${example}" spellcheck="false"
      autocapitalize="none" ${invalid(name, problem)}>${value}</textarea></label>
    ${problemNote(name, problem)} ${more}
  </div>`;
}

function listField(each, value, problem, lists) {
  const chosen = lists.find(({ list }) => list === value?.trim());
  const option = ({ list }) =>
    html`<option ${list === chosen?.list && html`selected`}>${list}</option>`;
  const more = html`<select data-fills="${each.name}" aria-label="A published list for: ${each.label}">
      <option value="">Or choose a published list…</option>${lists.map(option)}
    </select>
    ${
      chosen &&
      html`<details class="note">
      <summary>Its ${counted(chosen.words.length, "word")}, from ${chosen.source}</summary>
      ${chosen.words.join(", ")}
    </details>`
    }`;
  return textArea(each, value, problem, "Type or paste words, with commas or one a line", more);
}

const STUDY_FIELDS = {
  word: typedField(WORD),
  number: typedField(NUMBER),
  date: typedField(html`type="text" placeholder="2001-09-11, or a year"`),
  column: columnField,
  columns: columnField,
  words: listField,
  table: (each, value, problem) => textArea(each, value, problem, "good, 1\nbad, -1"),
};

document.addEventListener("change", ({ target }) => {
  const { fills } = target.dataset;
  if (fills && target.value) target.form.elements[fills].value = target.value;
});

function studyResult({ refusal, sentence, missing, figure: drawn, table: found }, params) {
  if (refusal) return caution(refusal);
  const page = pageNumber(params);
  const visible = found.rows.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE);
  const lacking = missing.length > 0 && `Missing from some or all of it: ${missing.join(", ")}.`;
  const notes = found.rows.map((row) => row.note).filter(Boolean);
  const noted =
    notes.length > 0 &&
    (found.total === 1
      ? drawn && `Note: ${notes[0]}.`
      : `${counted(notes.length, "row")} of the numbers below ${notes.length > 1 ? "have" : "has"} a note, such as: ${notes[0]}.`);
  // The page has the sentence already. A saved figure keeps it as its subtitle.
  const caption = drawn?.labels.subtitle.replace(sentence, "");
  return html`<div class="study-result">
    <p class="lead">${message(sentence)}</p>
    ${figure(drawn && { ...drawn, caption })}
    ${caution(lacking, noted)}
    <p class="note">This is exploratory: try enough questions and one will seem sure by chance.</p>
    ${
      found.rows.length > 0 &&
      html`<details ${(!drawn || params.page) && html`open`}>
        <summary>The numbers, and their query</summary>
        ${
          found.total > found.rows.length &&
          html`<p class="note">The first ${number(found.rows.length)} of ${counted(found.total, "row")}.</p>`
        }
        ${plainTable("The study’s rows", found, ["time", "missing"], { visible })}
        ${pager(page, found.rows.length, ROWS_PER_PAGE)}
      </details>`
    }
  </div>`;
}

// On a word's page.
function wordStudies({ word, comparison }, params) {
  if (!hasLines()) return null;
  const { column } = params;
  const choices = [["", "Choose…"], ...columnNames().map((name) => [name, name])];
  const lines = ({ value, lines: count }) =>
    linesLink(
      { word, column, value },
      html`<bdi>${value}</bdi> <small class="quiet">${number(count)}</small>`,
    );
  const study = ([name, title]) =>
    html`<a href="${href("studies", { study: name, word })}">${title}</a>`;
  return html`<section class="comparison">
    <h2>Ask more</h2>
    ${
      site.columns.length > 0 &&
      html`<form class="controls">
        ${chooser("Compare its use by", "column", choices, column)} <button>Compare</button>
      </form>`
    }
    ${comparison && studyResult(comparison.result ?? comparison, params)}
    ${
      comparison?.values?.length > 0 &&
      html`<p>Read its lines by ${column}${
        comparison.total > comparison.values.length &&
        `, in the ${comparison.values.length} of ${number(comparison.total)} values that have most`
      }:</p>${chips(comparison.values.map(lines))}`
    }
    ${chips(
      [
        ["before_after", "Before and after an event"],
        ["successors", "What replaced it"],
        ["adopters", "Who led a new sense"],
      ].map(study),
    )}
  </section>`;
}
