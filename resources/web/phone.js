"use strict";
// The server sends the whole view on each change. This file shows it, keeps the stream alive, and sends taps.

const MISSED_BEAT_MS = 7000;
const REFUSAL_MS = 5000;
const shown = {};
let stream = null;
let lastHeard = 0;
let lastTried = 0;
let wasMyTurn = false;
let refusalTimer = 0;

function connect() {
  stream?.close();
  lastTried = Date.now();
  stream = new EventSource("events");
  stream.addEventListener("beat", () => { lastHeard = Date.now(); });
  stream.addEventListener("view", (event) => show(JSON.parse(event.data)));
  // The server ends each stream after a while, so an error only counts if no view follows it.
  stream.onerror = () => { lastHeard = Math.min(lastHeard, Date.now() - MISSED_BEAT_MS + 1500); };
}

function watch() {
  const missed = Date.now() - lastHeard > MISSED_BEAT_MS;
  if (missed) document.body.classList.add("stale");
  if (missed && !document.hidden && Date.now() - lastTried > 2000) connect();
}

function wake() {
  document.body.classList.add("stale");
  if (document.hidden) stream?.close();
  else connect();
}

function show(view) {
  lastHeard = Date.now();
  document.body.classList.remove("stale");
  document.body.classList.toggle("seated", view.seated);
  // A part that has not changed is left alone, with any dice that are half tapped in.
  for (const [name, html] of Object.entries(view.parts)) {
    if (shown[name] === html) continue;
    const part = document.getElementById(name);
    const scrolled = part.querySelector(".scroll");
    const place = scrolled && [scrolled.scrollLeft, scrolled.scrollTop];
    part.innerHTML = shown[name] = html;
    if (place) part.querySelector(".scroll")?.scrollTo(...place);
    if (name === "ask" && html) {
      scrollTo(0, 0);
      if (view.seated && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    }
  }
  if (view.turn && !wasMyTurn) document.body.dataset.tab = "act";
  if (!view.turn && wasMyTurn && document.body.dataset.tab === "act") document.body.dataset.tab = "sheet";
  wasMyTurn = view.turn;
}

function say(text) {
  const line = document.getElementById("refusal");
  line.textContent = text;
  line.hidden = !text;
  clearTimeout(refusalTimer);
  refusalTimer = setTimeout(() => { line.hidden = true; }, REFUSAL_MS);
}

async function send(from, message) {
  const ticket = from.closest("[data-ticket]")?.dataset.ticket ?? "";
  try {
    const body = JSON.stringify({ ticket, ...message });
    const reply = await fetch("do", { method: "POST", body, signal: AbortSignal.timeout?.(8000) });
    say(reply.ok ? "" : (await reply.text()) || "That was refused.");
  } catch {
    say("That did not reach the GM's laptop. Try again.");
  }
}

function taps(pad) {
  return pad.querySelector("output").value.split(" ").filter(Boolean);
}

function setTaps(pad, values) {
  const faces = pad.dataset.pad === "faces";
  const most = faces ? Number(pad.dataset.dice) : 4;
  pad.querySelector("output").value = values.slice(0, most).join(faces ? " " : "");
  pad.querySelector("[data-enter]").disabled = values.length < (faces ? most : 1);
}

function entered(pad) {
  const count = (face) => pad.querySelector(`[data-face="${face}"] [aria-pressed="true"]`)?.dataset.count ?? 0;
  if (pad.dataset.pad === "pool") return `${count(6)}/${count(1)}`;
  return pad.querySelector("output, input").value;
}

function tapDice(pad, button) {
  const data = button.dataset;
  if ("enter" in data) {
    send(pad, { do: "answer", value: entered(pad) });
  } else if ("count" in data) {
    for (const other of button.parentElement.children) other.setAttribute("aria-pressed", other === button);
  } else {
    const before = pad.dataset.pad === "faces" ? taps(pad) : [...entered(pad)];
    setTaps(pad, "erase" in data ? before.slice(0, -1) : [...before, data.tap]);
  }
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button");
  const map = event.target.closest("svg[data-spot]");
  if (map) {
    const at = new DOMPoint(event.clientX, event.clientY).matrixTransform(map.getScreenCTM().inverse());
    send(map, { do: "point", spot: [at.x, at.y] });
  } else if (button?.dataset.do) {
    send(button, { do: button.dataset.do, field: button.dataset.field, value: button.dataset.value });
  } else if (button?.dataset.tab) {
    document.body.dataset.tab = button.dataset.tab;
  } else if (button && "zoom" in button.dataset) {
    document.body.dataset.zoom = (Number(document.body.dataset.zoom ?? 0) + 1) % 3;
    const box = button.parentElement.querySelector(".you");
    box?.scrollIntoView({ block: "center", inline: "center" });
  } else if (button?.closest("[data-pad]")) {
    tapDice(button.closest("[data-pad]"), button);
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.dataset.field && target.value) send(target, { do: "pick", field: target.dataset.field, value: target.value });
});

// A phone that sleeps loses its stream, and on iOS with no error.
document.addEventListener("visibilitychange", wake);
addEventListener("pageshow", wake);
addEventListener("online", wake);
setInterval(watch, 500);
