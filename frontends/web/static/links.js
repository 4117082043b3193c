// The links that a game's page gives out: the invitation, and the private link.

import { $, fill, openDialog, parseSvg } from "./dom.js";
import { address, post } from "./api.js";
import { privatePart } from "./keys.js";

export function invite(game, link) {
  $("link").value = link;
  $("qr").src = address(`api/games/${game}/qr.svg`);
  $("only-here").hidden = !/^(localhost|127\.|\[::1\])/.test(new URL(link).host);
  openDialog($("invite"));
}

/** Its QR code is asked for in a request's body, since an address would end up in a log. */
export async function showPrivateLink(game, link) {
  const fragment = privatePart(game);
  $("private-link").value = `${link}#${fragment}`;
  fill($("private-qr"));
  const code = await post(`api/games/${game}/private-qr`, { fragment }).catch(() => null);
  fill($("private-qr"), code && parseSvg(code.svg));
}

for (const [field, copy] of [...document.querySelectorAll(".link")].map((row) => row.children)) {
  copy.onclick = () => {
    field.select();
    // The newer clipboard is not there without HTTPS, which a home network lacks.
    if (document.execCommand("copy")) fill(copy, "Copied");
  };
  copy.closest("dialog").addEventListener("close", () => fill(copy, "Copy"));
}
