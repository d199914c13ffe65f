// The card that asks whether to take a reaction. It leaves the board in view, since the answer depends on it.

import { fill, h } from "../dom.js";
import { named } from "./log.js";
import { outcomes } from "./tip.js";

/** @import { Orders } from "../battle/orders.js" */

/** @param {Orders} orders @param {NonNullable<Decision["question"]>} question */
export function questionCard(orders, { unit, ability, target }) {
  const { scene } = orders.stage;
  const odds = h("div");
  orders.seat.ask("preview", { command: { type: "answer", unit, accept: true } }).then(
    ({ preview }) => preview && fill(odds, ...outcomes(scene, { ...preview, reactions: [] })),
    () => {},
  );
  /** @param {boolean} accept @param {string} label @param {string} key */
  const button = (accept, label, key) => {
    const click = () => orders.play({ type: "answer", unit, accept });
    return h(
      "button",
      { class: accept && "primary", "data-key": key, click },
      label,
      h("kbd", { "aria-hidden": "true" }, key.toUpperCase()),
    );
  };
  return h(
    "section.question",
    { role: "alertdialog", "aria-label": "Reaction" },
    h("h3", {}, `React with ${scene.abilityName(ability)}?`),
    h(
      "p",
      {},
      named(scene, unit),
      " may use it on ",
      named(scene, target),
      ". ",
      scene.rules.abilities[ability].description,
    ),
    odds,
    h("div.buttons", {}, button(true, "React", "r"), button(false, "Hold back", "h")),
  );
}
