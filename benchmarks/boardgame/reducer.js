// node reducer.js SIZE: for each line read, list and play a game of random commands through boardgame.io's reducer,
// and print its totals.
const { createInterface } = require("node:readline");
const { CreateGameReducer, InitializeGame, ProcessGameConfig } = require("boardgame.io/internal");
const { skirmish, choose } = require("./skirmish.js");

const WARM_UP_GAMES = 8;
const size = Number(process.argv[2]);
const game = ProcessGameConfig(skirmish(size));
const reducer = CreateGameReducer({ game });

function play(count) {
  const totals = { commands: 0, legal: 0 };
  for (let played = 0; played < count; played++) {
    let state = InitializeGame({ game, numPlayers: 2 });
    while (!state.ctx.gameover) {
      const [action, legal] = choose(game, state);
      state = reducer(state, action);
      if (state.transients?.error) throw new Error(`a listed command was refused: ${JSON.stringify(action)}`);
      totals.commands += 1;
      totals.legal += legal;
    }
  }
  return totals;
}

play(WARM_UP_GAMES);
createInterface({ input: process.stdin }).on("line", () => {
  const began = process.cpuUsage();
  const totals = play(1);
  const { user, system } = process.cpuUsage(began);
  console.log(JSON.stringify({ ...totals, seconds: (user + system) / 1e6 }));
});
