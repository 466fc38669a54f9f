// Steps through a finished hand with its buttons, its slider or the arrow keys.

import { fill, find, findAll, required, targetOf } from "../common/dom.js";
import { chipFormatter } from "./cards-and-chips.js";
import { commentary } from "./commentary.js";
import { Felt } from "./felt.js";

/** @param {HTMLElement} root */
export function startReplayer(root) {
  /** @type {ReplayMoment[]} */
  const moments = JSON.parse(find("script", root).textContent);
  const chips = chipFormatter(required(root.dataset.locale));
  const felt = new Felt(find(".poker-table", root), chips);
  const slider = find("input[type=range]", root);
  const size = Number(root.dataset.size) || moments[0].hand.players.length;
  // A hand from a file has no table and so no dealer's box. It is seen from the last seat.
  const ownSeat = Number(root.dataset.own) || (root.dataset.size ? null : size);

  function show() {
    const { hand, sums } = moments[Number(slider.value)];
    felt.draw({ size, seats: [], hand }, { ownSeat });
    fill(find(".commentary", root), commentary(hand));
    /** @type {Record<string, string> | null} */
    const figures = sums && {
      odds: sums.pot_odds ? `${chips(100 * sums.pot_odds)}%` : "",
      stack: chips(sums.effective_stack),
      ratio: chips(sums.stack_to_pot),
    };
    for (const figure of findAll("[data-sum]", root))
      figure.textContent = figures?.[required(figure.dataset.sum)] || "–";
  }

  /** @param {number} steps */
  function move(steps) {
    slider.value = String(Number(slider.value) + steps);
    show();
  }

  slider.max = String(moments.length - 1);
  slider.addEventListener("input", show);
  find(".sums", root).hidden = !moments.some(({ sums }) => sums);
  for (const button of findAll("[data-step]", root)) button.onclick = () => move(Number(button.dataset.step));
  document.onkeydown = (event) => {
    if (targetOf(event).matches("input, textarea")) return;
    if (event.key === "ArrowLeft") move(-1);
    if (event.key === "ArrowRight") move(1);
  };
  show();
}

findAll("[data-replayer]").forEach(startReplayer);
