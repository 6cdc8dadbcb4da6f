"""Selects a session of iTerm2. It is written from iTerm2's documents, and has not run on a Mac."""

from chillbi.terminals.applescript import ScriptedTab


class Iterm2Tab(ScriptedTab):
    NAME, PROGRAM = "iTerm2", "iTerm2|iTermServer.*"

    # All three are selected, or a window in another Space stays there.
    SELECT = """
on run argv
    set wanted to item 1 of argv
    tell application id "com.googlecode.iterm2"
        repeat with eachWindow in windows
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
        end repeat
    end tell
    return ""
end run
"""
    FOCUSED = """
tell application id "com.googlecode.iterm2"
    if frontmost and (count of windows) > 0 then return tty of current session of current window
end tell
return ""
"""
