@echo off
rem Sets FOUND_PYTHON to a Python that the pinned libraries have wheels for. Without Python, `python`
rem is a stub that points to the Microsoft Store, so each command is tried and not just looked for.
set FOUND_PYTHON=
for %%c in ("py -3" "python" "py -3.15" "py -3.14" "py -3.13" "py -3.12" "py -3.11") do call :try %%c
if defined FOUND_PYTHON exit /b 0
echo Shuffle Up needs Python 3.11 to 3.15, and none was found.
echo Install one from python.org, and then try again.
exit /b 1

:try
if defined FOUND_PYTHON exit /b 0
%~1 -c "import sys; sys.exit(sys.version_info[1] not in range(11, 16))" >nul 2>&1
if %errorlevel% equ 0 set "FOUND_PYTHON=%~1"
exit /b 0
