package dev.molt.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jdi.event.BreakpointEvent;
import dev.molt.internal.core.project.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledForJreRange;

/** {@code --debug-port}, with a real debugger. */
@Tag("slow")
class DebugIT extends EndToEnd {
    private static final int IN_LAMBDA = 8;
    private static final int IN_UPDATE = 10;
    private static final String COUNTER = component("Counter", """
            int sum;
            long pid = ProcessHandle.current().pid();
            @Override public void update(float dt) {
                int stride = sum + 1;
                java.util.function.IntConsumer add = times -> {
                    sum += stride * times;
                };
                add.accept(2);
            }
            @Override public void onDestroyed() { System.out.println("last hook"); }
            """);

    private int port;

    @BeforeEach
    void chooseAPort() throws IOException {
        game.save("Counter", COUNTER).scene("main", "hero", "Counter");
        try (ServerSocket free = listen()) {
            port = free.getLocalPort();
        }
    }

    @Test
    void aBreakpointHitsBeforeAndAfterAReloadWithLocalsVisibleAndALongStopSuspendsNothing() throws Exception {
        Running engine = start();
        try (JdiClient debugger = new JdiClient(port)) {
            debugger.breakAt("Counter", IN_UPDATE);
            debugger.breakAt("Counter", IN_LAMBDA);
            stepThrough(debugger, "1");

            game.edit("Counter", "sum + 1", "sum + 40");
            engine.ask("reload");
            stepThrough(debugger, "42");
            assertThat(engine.number("hero.Counter.sum")).isEqualTo(86);

            Running step = terminal.start("-C", game.root, "step");
            BreakpointEvent stop = debugger.awaitStop();
            Running.patiently()
                    .during(Settings.DEFAULT.timeLimit().plusSeconds(1))
                    .until(stop.thread()::isAtBreakpoint);
            stop.thread().resume();
            debugger.awaitStop().thread().resume();
            step.awaitExit().succeeded();
        }
        engine.ask("step");
        assertThat(engine.status("suspended")).isEmpty();
        assertThat(engine.number("hero.Counter.sum")).isEqualTo(1094);
        assertThat(engine.quit().out().lines()).allMatch(line -> line.startsWith("{\"ok\":true"));
    }

    @Test
    void aCoroutineStopsOnceAtEachLineWithItsVariablesAndItsCaller() throws Exception {
        game.save("Counter", component("Counter", """
                @Override public void start() { ticker().run(this, this::story); }
                @dev.molt.Coroutine void story() { int gold = 7;
                    rest(gold + 1); }
                @dev.molt.Coroutine void rest(int pay) { dev.molt.Wait.frames(3);
                    System.out.println(pay); }
                """));
        int call = (int) Files.readAllLines(game.script("Counter")).stream()
                        .takeWhile(line -> !line.contains("rest("))
                        .count()
                + 1;
        Running engine = start();
        try (JdiClient debugger = new JdiClient(port)) {
            debugger.breakAt("Counter", call);
            debugger.breakAt("Counter", call + 2);
            Running step = terminal.start("-C", game.root, "step", "5");
            BreakpointEvent before = debugger.awaitStop();
            assertThat(JdiClient.locals(before)).containsOnly(Map.entry("gold", "7"));
            before.thread().resume();
            BreakpointEvent after = debugger.awaitStop();
            assertThat(JdiClient.locals(after)).containsOnly(Map.entry("pay", "8"));
            assertThat(after.thread().frame(1).location().lineNumber()).isEqualTo(call);
            after.thread().resume();
            step.awaitExit().succeeded();
        }
        engine.quit();
    }

    @Test
    @EnabledForJreRange(minVersion = 24, disabledReason = "older JDKs do not restrict native access")
    void aSecondJvmKeepsTheGrantOfNativeAccess() throws IOException {
        game.save("Counter", component("Counter", "boolean granted = getClass().getModule().isNativeAccessEnabled();"));
        Running engine = start();
        assertThat(engine.text("hero.Counter.granted")).isEqualTo("true");
        engine.quit();

        startDetached();
        assertThat(game.molt("get", "hero.Counter.granted").succeeded().out()).contains("true");
        game.molt("quit").succeeded();
    }

    @Test
    void aDetachedEngineTakesOneDebuggerAfterAnother() throws Exception {
        startDetached("--debug-port=" + port);

        for (String stride : new String[] {"1", "3"}) {
            // The agent listens again a moment after a debugger has left.
            try (JdiClient debugger =
                    Running.patiently().ignoreExceptions().until(() -> new JdiClient(port), attached -> true)) {
                debugger.breakAt("Counter", IN_UPDATE);
                debugger.breakAt("Counter", IN_LAMBDA);
                stepThrough(debugger, stride);
            }
        }
        game.molt("quit").succeeded();
    }

    @Test
    void theAgentListensOnLoopbackAndASignalEndsTheEngineInOrder() throws Exception {
        Running engine = start();
        ProcessHandle jvm = jvmOf(engine);
        assertThat(jvm.info().arguments().orElseThrow())
                .anyMatch(flag -> flag.endsWith("address=127.0.0.1:" + port))
                .containsSequence(
                        "-jar",
                        Terminal.CHECKOUT
                                .toRealPath()
                                .resolve("editor-cli/target/molt.jar")
                                .toString());

        assertThat(engine.interrupt().err()).contains("last hook");
        assertThat(jvm.isAlive()).isFalse();
        assertThat(game.socket()).doesNotExist();
    }

    @Test
    void thePromptWorksAndControlCEndsBothProcesses() throws Exception {
        assumeTrue(Tmux.isInstalled(), "tmux is not installed, so the prompt is not tested");
        terminal.environment().put("MOLT", Terminal.CHECKOUT.resolve("molt").toString());
        Tmux tmux = new Tmux(scratch, terminal.environment());
        try {
            tmux.enter("\"$MOLT\" run game --headless --no-watch --debug-port " + port);
            tmux.awaitLastLine("molt>");
            List<ProcessHandle> jobs = tmux.jobs().toList();
            tmux.press("C-c");
            tmux.awaitLastLine("shell:");
            assertThat(tmux.screen()).contains("last hook");
            assertThat(jobs).hasSizeGreaterThan(1).noneMatch(ProcessHandle::isAlive);
        } finally {
            tmux.close();
        }
    }

    @Test
    void killingTheCommandOutrightLeavesNoEngine() throws Exception {
        Running engine = start();
        jvmOf(engine);
        engine.kill();

        engine.awaitLog("last hook");
        Running.patiently().until(() -> !Files.exists(game.socket()));
        game.molt("status").exitedWith(3);
    }

    @Test
    void aSignalEndsAnEngineThatTheDebuggerHoldsWhole() throws Exception {
        Running engine = start();
        ProcessHandle jvm = jvmOf(engine);
        new JdiClient(port).vm.suspend();

        engine.interrupt();
        assertThat(jvm.isAlive()).isFalse();
    }

    @Test
    void aRunOfFramesKeepsItsExitCode() throws IOException {
        game.frames(2, "--debug-port", "" + port).succeeded();
        game.edit("Counter", "sum + 1", "1 / sum");
        assertThat(game.frames(2, "--debug-port", "" + port).exitedWith(1).err())
                .contains("Counter.java:6");
    }

    @Test
    void aPortThatCannotBeUsedIsRefusedWithTheRemedy() throws IOException {
        for (String bad : new String[] {"0", "65536", "five", "*:5005"}) {
            assertThat(game.molt("run", "--debug-port", bad).exitedWith(2).err())
                    .contains("'" + bad + "' is not a port number from 1 to 65535");
        }
        try (ServerSocket taken = listen()) {
            for (String mode : new String[] {"--json", "--detach"}) {
                Finished refused = game.molt("run", mode, "--debug-port", "" + taken.getLocalPort());
                assertThat(refused.exitedWith(1).err()).contains("127.0.0.1:" + taken.getLocalPort(), "another number");
                assertThat(refused.out()).isEmpty();
            }
        }
        terminal.environment()
                .put("MOLT_OPTS", "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=127.0.0.1:0");
        assertThat(game.molt("run", "--debug-port", "" + port).exitedWith(1).err())
                .contains("a debug agent already", "MOLT_OPTS");
    }

    private Running start() throws IOException {
        return game.start("--stopped", "--no-watch", "--debug-port", "" + port);
    }

    private void startDetached(String... flags) throws IOException {
        Finished started = game.molt(Stream.concat(
                        Stream.of("run", "--headless", "--stopped", "--no-watch", "--json", "--detach"),
                        Stream.of(flags))
                .toArray(String[]::new));
        Matcher pid =
                Pattern.compile("as process (\\d+)").matcher(started.succeeded().err());
        assertThat(pid.find()).as(started.err()).isTrue();
        terminal.adopt(Long.parseLong(pid.group(1)));
        assertThat(started.json().path("ok").asBoolean()).isTrue();
    }

    private ProcessHandle jvmOf(Running engine) throws IOException {
        engine.ask("step");
        long pid = engine.number("hero.Counter.pid");
        terminal.adopt(pid);
        return ProcessHandle.of(pid).orElseThrow();
    }

    /** Runs one frame, which stops in {@code update} and then in its lambda. */
    private void stepThrough(JdiClient debugger, String stride) throws Exception {
        Running step = terminal.start("-C", game.root, "step");
        BreakpointEvent stop = debugger.awaitStop();
        assertThat(stop.location().lineNumber()).isEqualTo(IN_UPDATE);
        assertThat(stop.location().sourcePath()).isEqualTo("Counter.java");
        assertThat(JdiClient.locals(stop))
                .containsOnlyKeys("dt", "stride", "add")
                .containsEntry("stride", stride);
        stop.thread().resume();

        stop = debugger.awaitStop();
        assertThat(stop.location().lineNumber()).isEqualTo(IN_LAMBDA);
        assertThat(JdiClient.locals(stop)).isEqualTo(Map.of("stride", stride, "times", "2"));
        stop.thread().resume();
        step.awaitExit().succeeded();
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 1, InetAddress.getByName("127.0.0.1"));
    }
}
