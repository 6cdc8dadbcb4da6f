// Reports pi's events in the shared hook format.
export default function (pi) {
  const inputs = new Map() // of the open tools, by id
  let isBusy = false
  let prompt // what the user typed, until its turn starts
  let last // the model's last message

  const on = (name, translate) =>
    pi.on(name, quietly((event, ctx) => {
      const send = (hook, fields) =>
        report({
          hook_event_name: hook,
          session_id: ctx.sessionManager.getSessionId(),
          cwd: ctx.cwd,
          background: !ctx.hasUI,
          title: pi.getSessionName?.(),
          ...fields,
        })
      return translate(send, event, ctx)
    }))
  const tool = (event) => ({
    tool_name: event.toolName,
    tool_use_id: event.toolCallId,
    tool_input: inputs.get(event.toolCallId),
  })

  on("session_start", (send) => send("SessionStart"))
  on("session_shutdown", (send) => (send("SessionEnd"), allSent()))

  on("input", (send, event) => (prompt = event.source === "extension" ? undefined : event.text))
  // Each retry of a model call starts and ends the agent again. It settles once.
  on("agent_start", (send) => {
    if (!isBusy) send("UserPromptSubmit", { prompt })
    prompt = undefined
    isBusy = true
  })
  on("agent_end", (send, event) => (last = event.messages.at(-1)))
  on("agent_settled", (send, event, ctx) => {
    isBusy = false
    inputs.clear()
    if (event.aborted || last?.stopReason === "aborted") return send("Interrupt")
    if (last?.stopReason === "error") return send("StopFailure", { error_message: last.errorMessage })
    const words = Array.isArray(last?.content) && last.content.findLast((part) => part.text)?.text
    send("Stop", {
      last_assistant_message: words || "",
      context_percent: ctx.getContextUsage?.()?.percent,
    })
  })

  on("tool_execution_start", (send, event) => {
    inputs.set(event.toolCallId, shownArguments(event.args))
    send("PreToolUse", tool(event))
  })
  on("tool_execution_end", (send, event, ctx) => {
    const code = event.result?.structuredContent?.exit_code
    const wasBlocked = event.durationMs === undefined
    send(event.isError && !wasBlocked ? "PostToolUseFailure" : "PostToolUse", {
      ...tool(event),
      exit_code: code ?? (event.isError ? undefined : 0),
      tool_output: outputEnd(inputs.get(event.toolCallId), event.result?.content?.[0]?.text),
      was_blocked: event.isError && wasBlocked && !ctx.signal?.aborted,
      is_interrupt: ctx.signal?.aborted,
    })
    inputs.delete(event.toolCallId)
  })

  // Outside a turn, a dialog is one that the user opened.
  on("ui_prompt_start", (send, event) => {
    const kind = event.kind === "confirm" ? "permission_prompt" : "elicitation_dialog"
    if (isBusy) send("Notification", { notification_type: kind, message: event.title })
  })
  on("ui_prompt_end", (send) => isBusy && send("PermissionResult", { decision: "allow" }))

  on("session_before_compact", (send) => send("PreCompact"))
  on("session_compact", (send) => send("PostCompact"))
  on("session_compact_failed", (send) => send("PostCompact"))
}
