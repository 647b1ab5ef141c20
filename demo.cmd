@echo off
rem Builds and runs the examples. Try .\demo --help.
setlocal
call "%~dp0config\build-module.cmd" examples
if %errorlevel% neq 0 exit /b 1
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -Djava.awt.headless=true -XX:MaxRAMPercentage=50 %JAVA_OPTS% -jar "%~dp0examples\target\examples.jar" %*
exit /b %errorlevel%
