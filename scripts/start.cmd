@echo off
rem Sets up if needed, then runs `shuffleup serve` with these options.
py -3 "%~dp0prepare.py" || exit /b 1
"%~dp0..\.venv\Scripts\python.exe" "%~dp0..\manage.py" serve %*
