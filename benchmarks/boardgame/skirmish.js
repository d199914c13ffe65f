// The rules of ../scenarios/skirmish-8.toml and skirmish-12.toml, as a boardgame.io game.
const { INVALID_MOVE } = require("boardgame.io/core");

const BOARDS = {
  8: { stride: 1, walls: [[3, 2], [4, 2], [3, 5], [4, 5]] },
  12: { stride: 3, walls: [[5, 2], [6, 2], [5, 9], [6, 9]] },
};
const STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1]];
const POINTS = 3;
const CARRY = 1;
const SHOT = { cost: 2, range: 3, hit: 0.75 };
const MAX_TURNS = 400;

function skirmish(size) {
  const { stride, walls } = BOARDS[size];
  const cell = (x, y) => y * size + x;
  const solid = new Set(walls.map(([x, y]) => cell(x, y)));

  /** The free cells within one point's walk of `unit`. */
  function reachable(G, unit) {
    const closed = new Set(G.units.filter((other) => other.hp > 0).map((other) => cell(other.x, other.y)));
    const found = [];
    let edge = [[unit.x, unit.y]];
    for (let step = 0; step < stride; step++) {
      const next = [];
      for (const [fromX, fromY] of edge) {
        for (const [dx, dy] of STEPS) {
          const x = fromX + dx;
          const y = fromY + dy;
          if (x < 0 || y < 0 || x >= size || y >= size || solid.has(cell(x, y)) || closed.has(cell(x, y))) continue;
          closed.add(cell(x, y));
          next.push([x, y]);
        }
      }
      found.push(...next);
      edge = next;
    }
    return found;
  }

  function canShoot(unit, target) {
    const distance = Math.abs(unit.x - target.x) + Math.abs(unit.y - target.y);
    return unit.points >= SHOT.cost && target.hp > 0 && target.player !== unit.player && distance <= SHOT.range;
  }

  function nextUnit(G) {
    let next = G.active;
    do next = (next + 1) % G.units.length;
    while (G.units[next].hp === 0);
    return next;
  }

  return {
    name: `skirmish-${size}`,

    setup: () => ({
      active: -1,
      units: Array.from({ length: 8 }, (_, index) => ({
        player: index % 2,
        x: index % 2 ? size - 2 : 1,
        y: size / 2 - 2 + Math.floor(index / 2),
        hp: 10,
        points: 0,
      })),
    }),

    turn: {
      order: { first: () => 0, next: ({ G }) => G.units[nextUnit(G)].player },
      onBegin: ({ G }) => {
        G.active = nextUnit(G);
        const unit = G.units[G.active];
        unit.points = POINTS + Math.min(unit.points, CARRY);
      },
      endIf: ({ G }) => G.units[G.active].points === 0,
    },

    moves: {
      walk: ({ G }, x, y) => {
        const unit = G.units[G.active];
        if (!reachable(G, unit).some(([toX, toY]) => toX === x && toY === y)) return INVALID_MOVE;
        Object.assign(unit, { x, y, points: unit.points - 1 });
      },
      shoot: ({ G, random }, index) => {
        const unit = G.units[G.active];
        const target = G.units[index];
        if (!target || !canShoot(unit, target)) return INVALID_MOVE;
        unit.points -= SHOT.cost;
        if (random.Number() < SHOT.hit) target.hp = Math.max(0, target.hp - random.Die(3) - 1);
      },
      finish: ({ events }) => events.endTurn(),
    },

    endIf: ({ G, ctx }) => {
      const standing = new Set(G.units.filter((unit) => unit.hp > 0).map((unit) => unit.player));
      if (standing.size === 1) return { winner: String([...standing][0]) };
      if (ctx.turn > MAX_TURNS) return { draw: true };
    },

    ai: {
      enumerate: (G) => {
        const unit = G.units[G.active];
        const legal = reachable(G, unit).map((args) => ({ move: "walk", args }));
        G.units.forEach((target, index) => {
          if (canShoot(unit, target)) legal.push({ move: "shoot", args: [index] });
        });
        legal.push({ move: "finish", args: [] });
        return legal;
      },
    },
  };
}

/** One of the legal commands, chosen uniformly, as an action; and how many there were. */
function choose(game, { G, ctx }) {
  const legal = game.ai.enumerate(G, ctx);
  const { move, args } = legal[Math.floor(Math.random() * legal.length)];
  return [{ type: "MAKE_MOVE", payload: { type: move, args, playerID: ctx.currentPlayer } }, legal.length];
}

module.exports = { skirmish, choose };
