// Opening a game file or a file of questions. The server reads them, and keeps neither.

import { post } from "./api.js";
import { $, button, fill, html } from "./dom.js";

const INPUTS = { preset: "game-file", questions: "question-file" };

const inspect = (files) => post("api/file", files).catch((error) => error);
const failed = (answer) => answer instanceof Error;

/** `onChange` is called whenever the draft has other files. */
export function offerFiles(draft, onChange) {
  const most = draft.offer.limits.file_bytes;
  const limit = `${most / 2 ** 20} MiB`;
  let latest;

  async function read(changes) {
    const { preset, questions } = { ...draft.files, ...changes };
    const files = (latest = { preset, questions });
    say("note", "Reading…");
    const alone = questions ? await inspect({ questions }) : {};
    const both = preset && !failed(alone) ? await inspect(files) : alone;
    if (files !== latest) return;
    if (failed(alone) || both.offline) return void say("fault", both.message);
    if (both.code === "holds-questions" && changes.preset) return void read({ questions: changes.preset });
    // A game file stays even if it is at fault, since it may only lack its file of questions.
    draft.setFiles({ ...files, found: failed(both) ? alone : both });
    show();
    if (failed(both)) say("fault", both.message);
    else if (changes.preset && !both.warnings.length) $("preview").scrollIntoView({ block: "nearest" });
    onChange();
  }

  function say(kind, ...sentences) {
    fill($("file-notes"), sentences.map((words) => html("p", { class: kind }, words)));
    if (latest && sentences.length) $("file-notes").scrollIntoView({ block: "nearest" });
  }

  function show() {
    const { found } = draft.files;
    const about = {
      preset: found?.preset ? found.preset.contents || found.preset.title : "It cannot be played yet.",
      questions: `${found?.questions} ${found?.questions === 1 ? "question" : "questions"}, for any game`,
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
