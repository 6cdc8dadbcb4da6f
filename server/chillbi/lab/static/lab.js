// Whatever the server sends goes into the page as textContent, never as markup.
const byId = (id) => document.getElementById(id);
const form = byId("scenarios");
const buttons = [...byId("methods").children];
const endpoint = new URL("mcp", location.href);

const PARAMS = {
  initialize: {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "scenario-lab", version: "1" },
  },
  "tools/call": {
    name: "convert_area",
    arguments: { value: 84, from_unit: "m2", to_unit: "pyeong" },
  },
};

let previewing = new AbortController();
let choosing = Promise.resolve();

function post(url, message, signal) {
  const headers = {
    "Content-Type": "application/json",
    Accept: "application/json, text/event-stream",
  };
  const token = byId("token").value.trim();
  if (token) headers.Authorization = `Bearer ${token}`;
  return fetch(url, { method: "POST", headers, body: JSON.stringify(message), signal });
}

function show(tone, status, summary, text) {
  byId("outcome").dataset.tone = tone;
  byId("status").textContent = status;
  byId("summary").textContent = summary;
  byId("response").replaceChildren(...text.split("\n").map(toLine));
}

// A line that wraps goes on under its own start, and not at the margin.
function toLine(text) {
  const line = document.createElement("span");
  line.textContent = `${text}\n`;
  line.style.setProperty("--hang", `${Math.max(0, text.search(/\S/)) + 1}ch`);
  return line;
}

// JSON with its short objects on one line, so that more of it fits in view.
function pretty(value, indent = "") {
  const flat = JSON.stringify(value);
  if (value === null || typeof value !== "object" || flat.length <= 48) return flat;
  const isList = Array.isArray(value);
  const lines = Object.entries(value).map(([key, item]) => {
    const label = isList ? "" : `${JSON.stringify(key)}: `;
    return `${indent}  ${label}${pretty(item, `${indent}  `)}`;
  });
  return `${isList ? "[" : "{"}\n${lines.join(",\n")}\n${indent}${isList ? "]" : "}"}`;
}

function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function showResponse(response, text, facts) {
  const reply = parse(text);
  const tools = reply?.result?.tools;
  if (Array.isArray(tools)) facts.push(`${tools.length} tools`);
  const tone = response.ok && !reply?.error ? "good" : "bad";
  const body = reply ? pretty(reply) : text;
  show(tone, `HTTP ${response.status}`, facts.filter(Boolean).join(" · "), body);
}

function showFailure(error) {
  if (error.name === "AbortError") return;
  show("bad", "No answer", "Is the server running? 서버가 실행 중인가요?", String(error));
}

function showCurl(scenario, message) {
  const token = byId("token").parentElement.hidden ? [] : ['-H "Authorization: Bearer $TOKEN"'];
  byId("curl").textContent = [
    `curl ${endpoint}`,
    ...token,
    `-H 'X-MCP-Test-Scenario: ${scenario}'`,
    `--json '${JSON.stringify(message)}'`,
  ].join(" \\\n  ");
}

async function preview(method) {
  previewing.abort();
  previewing = new AbortController();
  for (const button of buttons) button.setAttribute("aria-pressed", button.value === method);
  const message = { jsonrpc: "2.0", id: 1, method, params: PARAMS[method] };
  showCurl(form.elements.scenario.value, message);
  show("waiting", "Waiting", "기다리는 중", "");
  const started = performance.now();
  const response = await post(endpoint, message, previewing.signal);
  const text = await response.text();
  const time = `${Math.round(performance.now() - started).toLocaleString("en")} ms`;
  showResponse(response, text, [response.headers.get("X-MCP-Test-Scenario"), time]);
}

async function choose() {
  const choice = form.querySelector(":checked");
  previewing.abort();
  const response = await post("scenario", { scenario: choice.value });
  if (response.ok) preview(choice.dataset.method).catch(showFailure);
  else showResponse(response, await response.text(), ["not changed", "바뀌지 않았습니다"]);
}

// One at a time, so that the last click is the last to reach the server.
form.addEventListener("change", () => {
  choosing = choosing.then(choose).catch(showFailure);
});
form.addEventListener("submit", (event) => event.preventDefault());
for (const button of buttons) {
  button.addEventListener("click", () => preview(button.value).catch(showFailure));
}
preview(form.querySelector(":checked").dataset.method).catch(showFailure);
