const PIECE = 2 ** 20;

function render({ model, el }) {
  const button = Object.assign(document.createElement("button"), { className: "wordlab-button", textContent: model.get("description") });
  const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
  const refusal = Object.assign(document.createElement("span"), { className: "wordlab-error", role: "alert", hidden: true });
  el.classList.add("wordlab-buttons");
  el.append(button, input, refusal);

  button.addEventListener("click", () => input.click());
  input.addEventListener("change", async () => {
    const [file] = input.files;
    input.value = ""; // or choosing the same file again would be no change
    if (!file) return;
    const { name, size } = file;
    try {
      if (size > model.get("most_bytes")) throw new Error(`it is over the limit of ${model.get("most_bytes") / 1e6} MB. Split or trim it.`);
      refusal.hidden = true;
      for (let at = 0; at < size || at === 0; at += PIECE) {
        model.send({ name, size, at }, undefined, [await file.slice(at, at + PIECE).arrayBuffer()]);
      }
    } catch (error) {
      Object.assign(refusal, { hidden: false, textContent: `${name} was not uploaded: ${error.message}` });
    }
  });
}

export default { render };
