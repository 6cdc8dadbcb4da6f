"""Selects a tab of Apple's Terminal. It is written from documents, and has not run on a Mac."""

from chillbi.terminals.applescript import ScriptedTab


class TerminalAppTab(ScriptedTab):
    NAME, PROGRAM = "Terminal.app", "Terminal"

    # A window such as Settings has no tabs, and asking for them is an error.
    SELECT = """
on run argv
    set wanted to item 1 of argv
    tell application id "com.apple.Terminal"
        repeat with eachWindow in windows
            try
                repeat with eachTab in tabs of eachWindow
                    if tty of eachTab is wanted then
                        if miniaturized of eachWindow then set miniaturized of eachWindow to false
                        set selected of eachTab to true
                        set frontmost of eachWindow to true
                        activate
                        return "selected"
                    end if
                end repeat
            end try
        end repeat
    end tell
    return ""
end run
"""
    FOCUSED = """
tell application id "com.apple.Terminal"
    if frontmost and (count of windows) > 0 then return tty of selected tab of front window
end tell
return ""
"""
