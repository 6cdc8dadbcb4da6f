"""Selects a session of iTerm2. It is written from iTerm2's documents, and has not run on a Mac."""

from chillbi.terminals.applescript import ScriptedTab


class Iterm2Tab(ScriptedTab):
    NAME, PROGRAM = "iTerm2", "iTerm2|iTermServer.*"
    APPLICATION = "com.googlecode.iterm2"

    # `get` names each window by its id. Its place in the list changes when it is restored.
    # A hotkey window may fail to list its tabs.
    # All three are selected, or a window in another Space stays there.
    SELECT = """
set wanted to item 1 of argv
repeat with eachWindow in (get windows)
    try
        repeat with eachTab in tabs of eachWindow
            repeat with eachSession in sessions of eachTab
                if tty of eachSession is wanted then
                    if miniaturized of eachWindow then set miniaturized of eachWindow to false
                    select eachSession
                    select eachTab
                    select eachWindow
                    activate
                    return "selected"
                end if
            end repeat
        end repeat
    end try
end repeat
"""
    FOCUSED = """
if frontmost and not (miniaturized of current window) then
    return tty of current session of current window
end if
"""
