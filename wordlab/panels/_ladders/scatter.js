/* global Plotly -- its script goes before this file. */
const CLEAR = "rgba(0,0,0,0)";
const CONFIG = { displaylogo: false, displayModeBar: true, responsive: true, showSendToCloud: false, modeBarButtons: [["lasso2d", "zoom2d", "pan2d", "autoScale2d"]] };

function render({ model, el }) {
  el.classList.add("wordlab-scatter");
  const plot = el.appendChild(document.createElement("div"));
  let isListening = false;

  async function draw() {
    const { axes, dots, among } = model.get("picture");
    if (!dots) return;
    const count = (number) => number.toLocaleString("en");
    const sample = among > dots.keys.length ? `${count(dots.keys.length)} of ${count(among)} pairs: zoom in for more. ` : "";
    const axis = ({ title, log }) => ({ title: { text: title }, type: log ? "log" : "linear", tickformat: log ? ",~r" : "", gridcolor: "#8884", zeroline: false, automargin: true });
    const marker = {
      color: dots.band.map((band) => axes.colours[band - 1]),
      size: dots.ticked.map((is) => (is ? 10 : 5)),
      line: { width: dots.ticked.map((is) => (is ? 2 : 0.4)), color: dots.ticked.map((is) => (is ? "#d55e00" : "#888")) },
    };
    const trace = { x: dots.x, y: dots.y, text: dots.keys, mode: "markers", marker, hovertemplate: "%{text}: %{x:,.3~r}, %{y:,.3~r}<extra></extra>" };
    const layout = {
      title: { text: `${sample}Draw round pairs, or click one, to tick them.`, x: 0.01, font: { size: 12 } },
      xaxis: axis(axes.x),
      yaxis: axis(axes.y),
      uirevision: axes.x.title + axes.y.title, // the zoom lasts while the axes do
      selectionrevision: Math.random(),
      dragmode: "lasso",
      margin: { l: 20, r: 10, t: 32, b: 20 },
      paper_bgcolor: CLEAR,
      plot_bgcolor: CLEAR,
      modebar: { bgcolor: CLEAR, color: "#888", activecolor: "#1b8fd0" },
    };
    await Plotly.react(plot, [trace], layout, CONFIG);
    if (isListening) return;
    isListening = true;
    const choose = (event) => event?.points?.length && model.send({ keys: event.points.map(({ text }) => text) });
    plot.on("plotly_selected", choose);
    plot.on("plotly_click", choose);
    plot.on("plotly_relayout", (changes) => {
      if (!Object.keys(changes).some((name) => name.includes("range"))) return;
      const zoomed = [..."xy"].map((name) => [name, plot.layout[`${name}axis`]]).filter(([, axis]) => !axis.autorange);
      const ends = ({ range, type }) => range.map((end) => (type === "log" ? 10 ** end : end));
      model.send({ window: Object.fromEntries(zoomed.map(([name, axis]) => [name, ends(axis)])) });
    });
  }

  model.on("change:picture", draw);
  requestAnimationFrame(draw); // once it has a width
  return () => Plotly.purge(plot);
}

export default { render };
