// A battle with no map: the sides face each other in a landscape, on cells made up here.

import { s } from "../dom.js";
import { Geometry } from "./geometry.js";

/** @import { Scene } from "../battle/scene.js" */

const SKY = 2;

/** A place for each unit: the first team and its allies on the left, the rest on the right. @param {Scene} scene */
export function lineUp(scene) {
  const first = scene.view.teams[0].name;
  const units = [...scene.units.values()];
  const sides = [true, false].map((left) => units.filter((unit) => scene.allied(first, unit.team) === left));
  const most = Math.max(1, ...sides.map((side) => side.length));
  const deep = Math.max(2, Math.min(most, Math.max(4, Math.ceil(Math.sqrt(most)))));
  const middle = 2 * Math.ceil(most / deep) + 2;
  /** @type {Map<string, Cell>} */
  const places = new Map();
  sides.forEach((side, right) => {
    side.forEach((unit, n) => {
      const [file, rank] = [Math.floor(n / deep), n % deep];
      const short = deep - Math.min(deep, side.length - file * deep);
      const out = 2 + 2 * file + (rank % 2);
      places.set(unit.id, [middle + (right ? out : -out), SKY + short + 2 * rank]);
    });
  });
  return { places, geometry: new Geometry("square", 2 * middle + 1, SKY + 2 * deep) };
}

/** @param {Geometry} geometry */
export function landscape({ size: [width, height] }) {
  /** A band of country whose top edge rolls. @param {number} top @param {number} swell @param {number} waves */
  const band = (top, swell, waves) => {
    const half = width / waves / 2;
    return `M0 ${top}q${half / 2} ${-swell} ${half} 0${`t${half} 0`.repeat(2 * waves - 1)}V${height}H0z`;
  };
  const firs = Array.from({ length: Math.floor(width / 13) }, (_, n) => {
    const tall = 16 + ((n * 7) % 11);
    return Math.sin(n * 0.55) > -0.35 ? `M${n * 13 + 9} ${84 - tall}l8 ${tall}h-16z` : "";
  });
  const sky = [s("stop", { "stop-color": "#41648c" }), s("stop", { offset: 1, "stop-color": "#f0c9a0" })];
  return s(
    "g",
    {},
    s("linearGradient", { id: "sky", x2: 0, y2: 1 }, sky),
    s("clipPath", { id: "picture" }, s("rect", { width, height, rx: 12 })),
    s(
      "g",
      { "clip-path": "url(#picture)" },
      s("rect", { width, height: 80, fill: "url(#sky)" }),
      s("circle", { cx: width * 0.52, cy: 46, r: 15, fill: "#fff0cf" }),
      s("path", { d: band(52, 30, 2), fill: "#7d8aa0" }),
      s("path", { d: band(66, -16, 1.5), fill: "#587a73" }),
      s("path", { d: firs.join(""), fill: "#35604a" }),
      s("path", { d: band(81, 3, 3), fill: "#7fa35f" }),
      s("path", { d: band(112, -10, 1), fill: "#92b36a" }),
      s("ellipse", { cx: width / 2, cy: height / 2 + 46, rx: width * 0.44, ry: height / 2 - 56, fill: "#d3bf8b66" }),
    ),
  );
}
