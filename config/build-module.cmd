@echo off
rem Usage: build-module.cmd MODULE
rem Builds MODULE\target\MODULE.jar if a source is newer, as run-module.sh does.
setlocal
cd /d "%~dp0.."
set "STAMP=%1\target\built"
if not exist "%STAMP%" goto build
if not exist "%1\target\%1.jar" goto build
powershell -NoProfile -Command "$built = (Get-Item '%STAMP%').LastWriteTime; $sources = @(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse); exit @($sources | Where-Object LastWriteTime -gt $built).Count"
if %errorlevel% equ 0 exit /b 0

:build
echo Building %1. The first build downloads its libraries, which can take a few minutes. 1>&2
if not exist "%1\target" mkdir "%1\target"
echo started>"%STAMP%.started"
rem Maven reads MAVEN_ARGS itself only from version 3.9.
set "ARGUMENTS=%MAVEN_ARGS%"
set "MAVEN_ARGS="
call mvn --batch-mode --quiet -Dquick -Dmaven.test.skip %ARGUMENTS% --projects %1 --also-make package 1>&2
if %errorlevel% neq 0 (
    echo The build failed. It needs JDK 17 or later and Maven 3.8 or later. 1>&2
    exit /b 1
)
move /y "%STAMP%.started" "%STAMP%" >nul
exit /b 0
