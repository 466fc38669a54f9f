@echo off
rem Sets up if needed, then runs pytest with these options.
cd /d "%~dp0.."
py -3 scripts\prepare.py dev || exit /b 1
.venv\Scripts\python.exe -m pytest %*
