@echo off
rem Sets up if needed, then runs `shuffleup serve` with these options. It can be double-clicked.
setlocal
call "%~dp0find-python.cmd"
if %errorlevel% neq 0 goto failed
%FOUND_PYTHON% "%~dp0prepare.py"
if %errorlevel% neq 0 goto failed
"%~dp0..\.venv\Scripts\python.exe" "%~dp0..\manage.py" serve --open %*
if %errorlevel% equ 0 exit /b 0

:failed
rem Or the window would close before anybody could read why.
pause
exit /b 1
