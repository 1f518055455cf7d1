package dev.molt.e2e;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Starts the launcher in a working folder, on the JDK that runs the tests. Closing it kills what still runs. */
final class Terminal implements AutoCloseable {
    static final Path CHECKOUT = Path.of(requireNonNull(System.getProperty("molt.root"), "molt.root is not set"))
            .toAbsolutePath()
            .normalize();

    private static final Path JAVA = Path.of(System.getProperty("java.home"), "bin", "java");

    /** Most runs are too short for the optimising JIT or for G1 to pay. The soak test sets its own flags, and so has both. */
    private static final List<String> QUICK_START = List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");

    private final Path captures;
    private final List<ProcessHandle> started = new ArrayList<>();
    private final Map<String, String> environment = new HashMap<>(System.getenv());
    private Path launcher = CHECKOUT.resolve("molt");
    private Path folder;

    Terminal(Path scratch) throws IOException {
        folder = scratch;
        captures = Files.createDirectory(scratch.resolve("captured"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        // A JVM announces the first three on standard error.
        List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS", "DISPLAY", "WAYLAND_DISPLAY")
                .forEach(environment::remove);
        environment.put("MOLT_OPTS", String.join(" ", QUICK_START));
    }

    /** The variables of the commands that follow. */
    Map<String, String> environment() {
        return environment;
    }

    void changeFolder(Path next) {
        folder = next;
    }

    void useLauncher(Path other) {
        launcher = other;
    }

    /** Runs {@code molt} with no input, to its end. */
    Finished molt(Object... arguments) throws IOException {
        return finish(start(arguments));
    }

    /** Runs the {@code java} of the tests' own JDK with no input, to its end. */
    Finished java(Object... arguments) throws IOException {
        return finish(startJava(arguments));
    }

    Running start(Object... arguments) throws IOException {
        return launch(launcher, arguments);
    }

    Running startJava(Object... arguments) throws IOException {
        return launch(
                JAVA,
                Stream.concat(QUICK_START.stream(), Arrays.stream(arguments)).toArray());
    }

    private static Finished finish(Running process) throws IOException {
        process.endInput();
        return process.awaitExit();
    }

    private Running launch(Path program, Object... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(program.toString()));
        for (Object argument : arguments) {
            command.add(argument.toString());
        }
        // Files, unlike pipes, never fill up and stall the process.
        Path out = captures.resolve(started.size() + ".out");
        Path err = captures.resolve(started.size() + ".err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        Process process = builder.start();
        started.add(process.toHandle());
        return new Running(process, out, err);
    }

    /** Takes charge of a process that one of this terminal's commands left in the background. */
    void adopt(long pid) {
        ProcessHandle.of(pid).ifPresent(started::add);
    }

    @Override
    public void close() {
        for (ProcessHandle process : started) {
            if (process.isAlive()) {
                process.descendants().forEach(ProcessHandle::destroyForcibly);
                process.destroyForcibly();
            }
        }
        // An orphan is not ours to reap, so its end may never be seen.
        started.stream()
                .filter(process -> process.parent().equals(Optional.of(ProcessHandle.current())))
                .forEach(process -> process.onExit().join());
    }
}
