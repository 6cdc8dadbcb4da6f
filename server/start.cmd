@echo off
rem Starts the Claude Code plugin's server on a Python that can run it, as `start` does elsewhere.
rem With --install it starts the installer instead, and exits with 41 if no Python will do.
setlocal DisableDelayedExpansion
set "PYTHONPATH="
set "_plugin=%~dp0plugin.py"
set "_python="
if "%~1"=="--install" goto search

rem plugin.py records the choice in the same folder.
set "_record=%CLAUDE_PLUGIN_DATA%\python"
if not "%_record:~1,1%"==":" set "_record=%CHILLBI_HOME%\plugin\python"
if not "%_record:~1,1%"==":" set "_record=%USERPROFILE%\.chillbi\plugin\python"
if not exist "%_record%" goto search
for /f "usebackq tokens=1,2 delims=|" %%a in ("%_record%") do if "%%b"=="%CHILLBI_PYTHON%" if exist "%%a" set "_python=%%a"
if not defined _python goto search
"%_python%" "%_plugin%" %*
exit /b %errorlevel%

:search
rem No Python from the project's folder, and none that a launcher would first download.
set "NoDefaultCurrentDirectoryInExePath=1"
set "PYTHON_MANAGER_AUTOMATIC_INSTALL=false"
set "PYLAUNCHER_ALLOW_INSTALL="
set "PYLAUNCHER_ALWAYS_INSTALL="
set "_has_tk="
if not defined CHILLBI_PYTHON goto everywhere
if "%CHILLBI_PYTHON:~0,2%"=="${" goto everywhere
if "%CHILLBI_PYTHON:~1,1%"==":" call :try "%CHILLBI_PYTHON%"
for %%p in ("%CHILLBI_PYTHON%") do if "%%~nxp"=="%CHILLBI_PYTHON%" call :try "%CHILLBI_PYTHON%"
goto run

:everywhere
for %%p in (python python3 py) do call :try %%p
for /d %%d in ("%LOCALAPPDATA%\Programs\Python\Python3*") do call :try "%%~d\python.exe"
for /d %%d in ("%LOCALAPPDATA%\Python\pythoncore-3*") do call :try "%%~d\python.exe"
for /d %%d in ("%ProgramFiles%\Python3*") do call :try "%%~d\python.exe"
for /d %%d in ("%USERPROFILE%\.pyenv\pyenv-win\versions\3*") do call :try "%%~d\python.exe"
for /d %%d in ("%APPDATA%\uv\python\cpython-3*") do call :try "%%~d\python.exe"
for /d %%d in ("%LOCALAPPDATA%\chillbi-app\python\cpython-3*") do call :try "%%~d\python.exe"

:run
if "%~1"=="--install" goto install
if not defined _python goto none
"%_python%" "%_plugin%" --remember %*
exit /b %errorlevel%

:install
if not defined _python exit /b 41
"%_python%" -B "%_plugin%" %*
exit /b %errorlevel%

:none
powershell -NoProfile -NonInteractive -ExecutionPolicy Bypass -InputFormat None -File "%~dp0no_python.ps1" %*
exit /b %errorlevel%

rem Takes the first Python that is new enough and has Tk, or else the first that is new enough.
:try
if defined _has_tk exit /b
rem In a shell of its own, since it may be a batch file. That shell expands the paths, because
rem to this one they stand outside quotes.
set "_try=%~1"
"%ComSpec%" /d /s /c ""%%_try%%" -B "%%_plugin%%" --probe" <nul >nul 2>nul
set "_verdict=%errorlevel%"
if "%_verdict%"=="40" set "_has_tk=1"
if "%_verdict%"=="40" set "_python=%~1"
if "%_verdict%"=="41" if not defined _python set "_python=%~1"
exit /b
