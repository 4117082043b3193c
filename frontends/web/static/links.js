// The links that a game's page gives out: the invitation, and the private link.

import { $, fill, openDialog } from "./dom.js";
import { address } from "./api.js";

export function invite(game, link) {
  $("link").value = link;
  $("qr").src = address(`api/games/${game}/qr.svg`);
  $("only-here").hidden = !/^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  openDialog($("invite"));
}

for (const [field, copy] of [...document.querySelectorAll(".link")].map((row) => row.children)) {
  copy.onclick = () => {
    field.select();
    // The newer clipboard is not there without HTTPS, which a home network lacks.
    if (document.execCommand("copy")) fill(copy, "Copied");
  };
  copy.closest("dialog").addEventListener("close", () => fill(copy, "Copy"));
}
