@echo off
rem Sets up if needed, then runs pytest on every core. --all adds the slow tests.
rem Other options go to pytest too.
cd /d "%~dp0.."
py -3 scripts\prepare.py dev || exit /b 1
.venv\Scripts\python.exe -m pytest --numprocesses logical %*
