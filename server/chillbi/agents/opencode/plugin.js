// Reports OpenCode's events in the shared hook format, and gives it the pet's MCP server.
const UNTITLED = /^New session - \d/
const CARD_MS = 600_000

export const Chillbi = async ({ client, directory }) => {
  const background = process.argv.slice(2).includes("run")
  const sessions = new Map() // by id: {parent, busy, ending, title, prompt, words, error}
  const tools = new Map() // the open ones, by call id: {session, name, args}
  const requests = new Map() // for a permission or an answer, by id: {fields, card}

  const session = (id) => sessions.get(id) ?? sessions.set(id, {}).get(id)
  const root = (id) => (session(id).parent ? root(session(id).parent) : id)
  // A subagent is a session of its own here, and a part of its parent's for the pet.
  const shared = (hook, id, fields) => ({
    hook_event_name: hook,
    session_id: root(id),
    agent_id: session(id).parent ? id : undefined,
    cwd: directory,
    background,
    session_title: session(root(id)).title,
    ...fields,
  })
  const send = (...values) => report(shared(...values))
  const about = (call) => {
    const { name, args } = tools.get(call) ?? {}
    return { tool_name: name, tool_use_id: call, tool_input: shownArguments(args) }
  }

  function setStatus(id, status) {
    const state = session(id)
    if (status !== "idle") {
      if (!state.busy) {
        // A subagent may be resumed, so each start must differ from the last.
        if (state.parent) send("SubagentStart", id, { prompt_id: String(Math.random()) })
        else send("UserPromptSubmit", id, { prompt: state.prompt })
      }
      Object.assign(state, { busy: true, ending: undefined, prompt: undefined })
    } else if (state.busy) { // it says idle twice after Esc or an error
      const fields = state.ending === "StopFailure" ? state.error : { last_assistant_message: state.words }
      send(state.parent ? "SubagentStop" : (state.ending ?? "Stop"), id, fields)
      Object.assign(state, { busy: false, words: undefined })
      for (const [call, tool] of tools) if (tool.session === id) tools.delete(call)
      for (const [key, request] of requests) if (request.session === id) withdraw(key)
    }
  }

  function endSession(id) {
    if (!session(id).parent) send("SessionEnd", id)
    sessions.delete(id)
  }

  function endTool({ callID, sessionID, state }) {
    if (!tools.has(callID) || !["completed", "error"].includes(state.status)) return
    const hook = state.status === "error" ? "PostToolUseFailure" : "PostToolUse"
    const tool_output = outputEnd(tools.get(callID).args, state.output)
    send(hook, sessionID, { ...about(callID), exit_code: state.metadata?.exit, tool_output })
    tools.delete(callID)
  }

  function ask({ id, sessionID, permission, always, questions, tool }) {
    const fields = about(tool?.callID)
    const request = { session: sessionID, fields }
    fields.tool_name ??= permission ?? "question"
    requests.set(id, request)
    send("PermissionRequest", sessionID, fields)
    // The card shows a tool's arguments, so it cannot stand for another kind of permission.
    const args = tools.get(tool?.callID)?.args
    const isForTool = permission === fields.tool_name || permission === "edit"
    if (background || !(questions || (args && isForTool))) return
    const asked = questions ? { questions } : { arguments: args, permission, always }
    // In a process of its own, which waits for the user only if answering is turned on.
    inOrder(() => {
      if (!requests.has(id)) return
      const payload = shared("PermissionRequest", sessionID, { ...fields, ...asked })
      request.card = startHook(payload, CARD_MS)
      request.card.output.then(quietly(async (text) => {
        if (requests.has(id)) await sendAnswer(id, sessionID, JSON.parse(text))
      }))
    })
  }

  function sendAnswer(id, sessionID, body) {
    // The public client has no call that takes answers or a message.
    if (body.answers) return client._client.post({ url: `/question/${id}/reply`, body })
    if (body.message && client._client) return client._client.post({ url: `/permission/${id}/reply`, body })
    const path = { id: sessionID, permissionID: id }
    return client.postSessionIdPermissionsPermissionId({ path, body: { response: body.reply } })
  }

  function withdraw(id) {
    const { card } = requests.get(id)
    requests.delete(id)
    card?.stop()
    inOrder(() => card?.output) // or its report could come after the answer's
  }

  function answered({ requestID, sessionID }, allowed) {
    const request = requests.get(requestID)
    if (!request) return
    withdraw(requestID)
    send("PermissionResult", sessionID, { ...request.fields, decision: allowed ? "allow" : "deny" })
    if (!allowed) session(sessionID).ending = "Interrupt" // unless the turn goes on
  }

  const handlers = {
    "session.created": ({ info }) => {
      // Nothing reports /new, so a new session ends those that are at rest.
      for (const [id, state] of sessions) if (!info.parentID && !state.busy) endSession(id)
      session(info.id).parent = info.parentID
    },
    "session.updated": ({ info }) => {
      if (info.parentID) session(info.id).parent = info.parentID
      else if (sessions.has(info.id) && !UNTITLED.test(info.title)) session(info.id).title = info.title
    },
    "session.deleted": ({ info }) => sessions.has(info.id) && endSession(info.id),
    "session.status": ({ sessionID, status }) => setStatus(sessionID, status.type),
    "session.error": ({ sessionID, error }) => {
      if (!sessionID) return
      const state = session(sessionID)
      state.ending = error?.name === "MessageAbortedError" ? "Interrupt" : "StopFailure"
      const { message, statusCode } = error?.data ?? {}
      state.error = { error: `${statusCode ?? ""} ${error?.name ?? ""}`, error_message: message }
      if (!state.busy && state.ending === "StopFailure") send(state.ending, sessionID, state.error)
    },
    "message.part.updated": ({ part }) => {
      if (part.type === "tool") endTool(part)
      if (part.type === "text" && part.time?.end) session(part.sessionID).words = part.text
    },
    "permission.asked": ask,
    "permission.replied": (reply) => answered(reply, reply.reply !== "reject"),
    "question.asked": ask,
    "question.replied": (reply) => answered(reply, true),
    "question.rejected": (reply) => answered(reply, false),
  }

  return {
    // A server of this name in the user's own settings comes first.
    config: quietly((config) => {
      config.mcp ??= {}
      config.mcp.chillbi ??= { type: "local", command: SETUP.server }
    }),
    event: quietly(({ event }) => void handlers[event.type]?.(event.properties)),
    "chat.message": quietly(({ sessionID }, { parts }) => {
      session(sessionID).prompt = parts.find((part) => part.type === "text" && !part.synthetic)?.text
    }),
    "tool.execute.before": quietly(({ tool, sessionID, callID }, { args }) => {
      tools.set(callID, { session: sessionID, name: tool, args })
      send("PreToolUse", sessionID, about(callID))
    }),
    dispose: quietly(() => {
      for (const id of requests.keys()) withdraw(id)
      for (const id of sessions.keys()) endSession(id)
      return allSent()
    }),
  }
}
