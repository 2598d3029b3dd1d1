// Typed text as the token that the warehouse stores: the twin of staging.fold_term.
// `settings` is the row of sql/models/queries/model_settings.sql.
function foldTerm(typed, settings) {
  const foldLetter = (letter) =>
    settings.folded_letters[settings.letters.indexOf(letter)] ?? letter;
  const letters = settings.keeps_case
    ? typed
    : Array.from(typed.normalize("NFC"), foldLetter).join("").toLowerCase().normalize("NFC");
  const form = letters
    .replace(new RegExp(settings.ignored, "g"), "$1$2")
    .replace(new RegExp(settings.joints, "g"), " ")
    .trim()
    .replaceAll(" ", "_");
  return settings.forms?.find((known) => known.form === form)?.word ?? form;
}
