// Hands events to `chillbi hook`, in order and one process at a time. Nothing here may throw
// into the agent or make it wait, except for a moment as it exits.
import { spawn } from "node:child_process"

const MAX_WAITING = 200
const HOOK_MS = 10_000
const EXIT_MS = 3000

const waiting = []
let sent = Promise.resolve()

// Starts the hook. `output` resolves with what it printed, whatever goes wrong.
function startHook(payload, timeout, ...words) {
  let child
  const output = new Promise((resolve) => {
    const [program, ...rest] = [...SETUP.hook, ...words]
    child = spawn(program, rest, { stdio: ["pipe", "pipe", "ignore"], windowsHide: true })
    const timer = setTimeout(() => child.kill("SIGKILL"), timeout)
    timer.unref()
    let text = ""
    const finish = () => (clearTimeout(timer), resolve(text))
    child.on("error", finish).on("close", finish)
    child.stdout.setEncoding("utf8").on("data", (chunk) => (text += chunk))
    child.stdin.on("error", () => {}).end(JSON.stringify(payload))
  }).catch(() => "")
  return { output, stop: () => child?.kill() }
}

// Runs the step once all earlier events are with Chillbi, and before any later one.
function inOrder(step) {
  sent = sent.then(step).catch(() => {})
}

function report(event) {
  if (waiting.push(event) > MAX_WAITING) waiting.shift()
  // Events that come while a hook runs go together in the next.
  inOrder(() => waiting.length && startHook({ events: waiting.splice(0) }, HOOK_MS).output)
}

function allSent() {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, EXIT_MS)
    sent.then(() => (clearTimeout(timer), resolve()))
  })
}

// The arguments that say what a tool does, without a file's content.
function shownArguments(args) {
  const { command, description, pattern, query, url, questions, patchText } = args ?? {}
  const patch = patchText?.split?.("\n").filter((line) => line.startsWith("*** ")).join("\n")
  const file_path = args?.filePath ?? args?.path
  return { command, file_path, description, pattern, query, url, questions, patch }
}

// The end of what a command printed, where a test runner's summary is.
function outputEnd(args, output) {
  return args?.command && typeof output === "string" ? output.slice(-20_000) : undefined
}

// A handler that cannot throw, and returns nothing that the agent would act on.
function quietly(handler) {
  return async (...values) => {
    try {
      await handler(...values)
    } catch {}
  }
}
