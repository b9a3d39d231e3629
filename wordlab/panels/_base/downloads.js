function render({ model, el }) {
  // A panel may be shown twice, and only the view that asked should download.
  const token = String(Math.random());
  el.classList.add("wordlab-buttons", "wordlab-downloads");
  el.append("or download");
  for (const [label, format] of Object.entries(model.get("formats"))) {
    const button = el.appendChild(document.createElement("button"));
    button.className = "wordlab-button";
    button.textContent = label;
    button.addEventListener("click", () => model.send({ token, format }));
  }
  model.on("msg:custom", (file, buffers) => {
    if (file.token !== token) return;
    const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
    // VS Code catches a download only if its link is in the page.
    const link = el.appendChild(Object.assign(document.createElement("a"), { href, download: file.name, hidden: true }));
    link.click();
    setTimeout(() => {
      link.remove();
      URL.revokeObjectURL(href);
    }, 60_000);
  });
}

export default { render };
