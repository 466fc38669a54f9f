@echo off
rem The `shuffleup` command, such as `shuffleup restore FILE`. -I keeps out any other Python's files.
"%~dp0python\python.exe" -I -m shuffleup %*
exit /b %errorlevel%
