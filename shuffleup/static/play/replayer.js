// Steps through a finished hand, by its buttons, its slider or the arrow keys.

import { commentary, Felt } from "./felt.js";
import { chipsIn } from "../common/markup.js";

export function startReplayer(root) {
  const moments = JSON.parse(root.querySelector("script").textContent);
  const chips = chipsIn(root.dataset.locale);
  const felt = new Felt(root.querySelector(".poker-table"), chips);
  const slider = root.querySelector("[type=range]");
  const size = Number(root.dataset.size) || moments[0].hand.players.length;
  const own = Number(root.dataset.own) || (!root.dataset.size && size); // a file has no dealer's box

  function show() {
    const { hand, sums } = moments[slider.value];
    felt.draw({ size, seats: [], hand }, { own });
    root.querySelector(".said").replaceChildren(...commentary(hand));
    const figures = sums && {
      odds: sums.pot_odds && `${chips(100 * sums.pot_odds)}%`,
      stack: chips(sums.effective_stack),
      ratio: chips(sums.stack_to_pot),
    };
    for (const figure of root.querySelectorAll("[data-sum]")) figure.textContent = figures?.[figure.dataset.sum] || "–";
  }

  function step(by) {
    slider.value = Number(slider.value) + by;
    show();
  }

  slider.max = moments.length - 1;
  slider.addEventListener("input", show);
  root.querySelector(".sums").hidden = !moments.some(({ sums }) => sums);
  for (const button of root.querySelectorAll("[data-step]")) button.onclick = () => step(Number(button.dataset.step));
  document.onkeydown = ({ key, target }) => {
    if (!target.matches("input, textarea")) step({ ArrowLeft: -1, ArrowRight: 1 }[key] ?? 0);
  };
  show();
}

document.querySelectorAll("[data-replayer]").forEach(startReplayer);
