@echo off
rem Runs Molt, from a package's bin folder or from a checkout. A checkout is built first where the jar is missing or
rem older than the sources.
setlocal
set "MOLT_HOME=%~dp0"
set "MOLT_JAR=%MOLT_HOME%editor-cli\target\molt.jar"

set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
set "MAJOR=0"
for /f "tokens=3" %%v in ('call "%JAVA%" -version 2^>^&1 ^| findstr /c:" version "') do (
  for /f "delims=.-" %%m in ("%%~v") do set "MAJOR=%%m"
)
if %MAJOR% LSS 17 (
  echo molt: Molt needs a JDK, version 17 or newer. Install one, or set JAVA_HOME. 1>&2
  exit /b 1
)

if exist "%MOLT_HOME%editor-cli\" goto checkout
set "MOLT_JAR=%MOLT_HOME%..\molt.jar"
if exist "%MOLT_JAR%" goto run
echo molt: "%MOLT_JAR%" is missing. Leave this script where it came, and put its folder on the PATH. 1>&2
exit /b 1

:checkout
if not exist "%MOLT_JAR%" goto build
powershell -NoProfile -Command "$built = (Get-Item -LiteralPath $env:MOLT_JAR).LastWriteTime; Set-Location -LiteralPath $env:MOLT_HOME; if (@(Get-Item pom.xml, *\pom.xml) + @(Get-Item *\src\main | Get-ChildItem -Recurse) | Where-Object LastWriteTime -gt $built) { exit 1 }" <nul
if not errorlevel 1 goto run

:build
where mvn >nul 2>&1
if errorlevel 1 (
  echo molt: Molt must be built first, and Maven was not found. Install Maven 3.8 or newer. 1>&2
  exit /b 1
)
echo molt: building... 1>&2
rem The folder is not an argument, because call would read the special characters in its path a second time.
pushd "%MOLT_HOME%"
call mvn -B -q -Dquick -Dmaven.test.skip -pl editor-cli -am package <nul 1>&2
set "MOLT_BUILT=%ERRORLEVEL%"
popd
if not "%MOLT_BUILT%"=="0" (
  echo molt: the build failed; see Maven's messages above. It needs a full JDK, not a JRE. 1>&2
  exit /b 1
)

:run
rem The JVM's flags are those of the shell script molt, which gives the reasons.
set "MOLT_TIERS=-XX:TieredStopAtLevel=1"
set "MOLT_GAME_TIERS=-XX:Tier3InvocationThreshold=5000 -XX:Tier3MinInvocationThreshold=2500 -XX:Tier3CompileThreshold=20000"

:word
set "MOLT_WORD=%~1"
if not defined MOLT_WORD goto start
rem A quote inside the word would break the comparisons.
set "MOLT_WORD=%MOLT_WORD:"=%"
if "%MOLT_WORD%"=="run" set "MOLT_TIERS=%MOLT_GAME_TIERS%"
if "%MOLT_WORD%"=="edit" set "MOLT_TIERS=%MOLT_GAME_TIERS%"
if "%MOLT_WORD%"=="test" set "MOLT_TIERS="
shift
goto word

:start
rem The JDK cannot load the jar's agent from a path with accents, and the short form of a path has none.
for %%j in ("%MOLT_JAR%") do set "MOLT_JAR=%%~sj"
"%JAVA%" -XX:+UseCountedLoopSafepoints -XX:LoopStripMiningIter=1000 ^
  -XX:-OmitStackTraceInFastThrow -Dfile.encoding=UTF-8 -XX:CompileCommand=quiet ^
  "-XX:CompileCommand=MaxNodeLimit,org.eclipse.jdt*::*,1" ^
  "-XX:CompileCommand=MaxNodeLimit,*objectweb.asm*::*,1" ^
  "-XX:CompileCommand=MaxNodeLimit,dev.molt.internal.reload.compile*::*,1" ^
  "-XX:CompileCommand=MaxNodeLimit,dev.molt.internal.reload.plan*::*,1" ^
  "-XX:CompileCommand=MaxNodeLimit,dev.molt.internal.reload.bytecode*::*,1" ^
  "-XX:CompileCommand=MaxNodeLimit,dev.molt.internal.reload.rewrite*::*,1" ^
  %MOLT_TIERS% %MOLT_OPTS% -jar "%MOLT_JAR%" %*
exit /b %ERRORLEVEL%
