@echo off
title Shuffle Up
if not exist "%~dp0python\python.exe" goto still_zipped
echo Starting Shuffle Up. The first time can take a minute.
call "%~dp0shuffleup.cmd" serve --open %*
if %errorlevel% equ 0 exit /b 0
goto failed

:still_zipped
echo Unzip this first: right-click the zip, choose Extract All, and start it from the new folder.

:failed
pause
exit /b 1
