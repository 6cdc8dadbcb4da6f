"""Selects a tab of Apple's Terminal. It is written from documents, and has not run on a Mac."""

from chillbi.terminals.applescript import ScriptedTab


class TerminalAppTab(ScriptedTab):
    NAME, PROGRAM = "Terminal.app", "Terminal"
    APPLICATION = "com.apple.Terminal"

    # `get` names each window by its id. Its place in the list changes when it is restored.
    # A window such as Settings has no tabs, and asking for them is an error.
    # A tab whose shell has ended stays open, and may name a tty that has passed to a new tab.
    SELECT = """
set wanted to item 1 of argv
repeat with eachWindow in (get windows)
    try
        repeat with eachTab in tabs of eachWindow
            if tty of eachTab is wanted and (count of processes of eachTab) > 0 then
                if miniaturized of eachWindow then set miniaturized of eachWindow to false
                set selected of eachTab to true
                set frontmost of eachWindow to true
                activate
                return "selected"
            end if
        end repeat
    end try
end repeat
"""
    FOCUSED = """
if frontmost and not (miniaturized of front window) then
    set frontTab to selected tab of front window
    if (count of processes of frontTab) > 0 then return tty of frontTab
end if
"""
