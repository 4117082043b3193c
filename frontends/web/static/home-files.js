// Opening a game file or a file of questions. The server reads them, and keeps neither.

import { post } from "./api.js";
import { $, button, fill, html } from "./dom.js";

const INPUTS = { preset: "game-file", questions: "question-file" };

/** `onChange` is called whenever the draft has other files. */
export function offerFiles(draft, onChange) {
  const most = draft.offer.limits.file_bytes;
  const limit = `${most / 2 ** 20} MiB`;
  let latest;

  async function read(changes) {
    const { preset, questions } = { ...draft.files, ...changes };
    const files = (latest = { preset, questions });
    say("note", "Reading…");
    const found = await post("api/file", files).catch((error) => error);
    if (files !== latest) return;
    if (found.code === "holds-questions" && changes.preset) return void read({ questions: changes.preset });
    // A game file stays even if it is at fault, since it may only lack its file of questions.
    if (!(found instanceof Error)) draft.setFiles({ ...files, found });
    else if (!changes.questions) draft.setFiles({ ...files, found: await questionsAlone(questions) });
    show();
    if (found instanceof Error) say("fault", found.message);
    onChange();
  }

  const questionsAlone = (questions) => post("api/file", { questions }).catch(() => null);

  function say(kind, ...sentences) {
    fill($("file-notes"), sentences.map((words) => html("p", { class: kind }, words)));
    if (latest) $("file-notes").scrollIntoView({ block: "nearest" });
  }

  function show() {
    const { found } = draft.files;
    const about = {
      preset: found?.preset ? `${found.preset.title}: ${found.preset.contents}` : "It cannot be played yet.",
      questions: `${found?.questions ?? 0} question${found?.questions === 1 ? "" : "s"}, for whichever game is chosen`,
    };
    const rows = Object.keys(INPUTS).filter((key) => draft.files[key]).map((key) => {
      const { name } = draft.files[key];
      const remove = button("×", () => read({ [key]: null }), { class: "remove", "aria-label": `Remove ${name}` });
      return html("li", {}, html("span", {}, html("b", {}, name), html("small", {}, about[key])), remove);
    });
    fill($("files"), rows);
    say("note", ...(found?.warnings ?? []));
  }

  for (const [key, id] of Object.entries(INPUTS)) {
    $(id).onchange = async ({ target }) => {
      const [file] = target.files;
      if (!file) return;
      try {
        if (file.size > most) throw new Error(`${file.name} is too large: a file here has at most ${limit}.`);
        await read({ [key]: { name: file.name, data: await base64(file) } });
      } catch (error) {
        say("fault", error.message);
      }
      target.value = ""; // Or choosing the same file again, once it is mended, would do nothing.
    };
  }
  fill($("file-limit"), `A spreadsheet (.xlsx or .csv), or a TOML, JSON, YAML or text file, of up to ${limit}.`);
  show();
}

const base64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
