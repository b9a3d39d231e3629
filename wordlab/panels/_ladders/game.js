/* global Game -- ladders.Game.assets() goes before this file. */

function render({ model, el }) {
  let game, builtFrom;
  el.classList.add("wordlab-game");

  function update() {
    const [setup, puzzle] = [model.get("setup"), model.get("puzzle")];
    if (!puzzle.play || puzzle.setup !== setup.id) return;
    // After Next, or where the game that had the focus is replaced, the player will want to type.
    const focused = document.activeElement;
    const isWaiting = el.contains(focused) || (focused.matches(".wordlab-then-type") && focused.closest(".wordlab-panel").contains(el));
    if (setup !== builtFrom) {
      game?.pause();
      builtFrom = setup;
      game = new Game(setup.list, setup.title, (play) => model.send({ setup: setup.id, play }));
      el.replaceChildren(game.element);
    }
    if (game.open(puzzle.play, puzzle.par) && isWaiting) game.focus();
  }
  model.on("change:setup", update);
  model.on("change:puzzle", update);
  update();

  // In a notebook the clock runs only while the game has the focus.
  el.addEventListener("focusout", (event) => el.contains(event.relatedTarget) || game.pause());
  const pauseIfHidden = () => document.hidden && game?.pause();
  document.addEventListener("visibilitychange", pauseIfHidden);
  return () => document.removeEventListener("visibilitychange", pauseIfHidden);
}

export default { render };
