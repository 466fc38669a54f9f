@echo off
rem Sets up if needed, then runs pytest on every core. --all adds the slow tests.
rem Other options go to pytest too.
setlocal
cd /d "%~dp0.."
call scripts\find-python.cmd || exit /b 1
%FOUND_PYTHON% scripts\prepare.py dev || exit /b 1
.venv\Scripts\python.exe -m pytest --numprocesses logical %*
