package dev.molt.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** A real {@code molt run} on a workload. */
final class EngineProcess implements AutoCloseable {
    private static final String LIVE = "live ";

    private final Workload workload;
    private final Process process;
    private final BufferedReader output;
    private int guardVersion;

    /** Returns once the engine takes commands. */
    EngineProcess(Workload workload, String... flags) throws IOException {
        this(workload, Processes.molt(workload.folder, "run", "--headless"), flags);
    }

    EngineProcess(Workload workload, ProcessBuilder run, String... flags) throws IOException {
        this.workload = workload;
        run.command().addAll(List.of(flags));
        process = run.redirectErrorStream(true).start();
        output = process.inputReader(StandardCharsets.UTF_8);
        awaitLine("Type 'help'");
    }

    /** Saves the next version of the first guard. */
    double edit() throws IOException {
        guardVersion++;
        return save("scripts/Guard0.java", Workload.guard(0, guardVersion), guardVersion);
    }

    /** Returns the milliseconds from the write to the new code's first call, which prints "live", its version and the time. */
    double save(String file, String source, int version) throws IOException {
        Instant began = Instant.now();
        Files.writeString(workload.folder.resolve(file), source);
        String[] words = awaitLine(LIVE + version + " ").split(" ");
        return ChronoUnit.MICROS.between(began, Instant.parse(words[2])) / 1e3;
    }

    /** Gives a command on standard input, and returns the next line with that text. */
    String type(String command, String answer) throws IOException {
        process.outputWriter().append(command).append('\n').flush();
        return awaitLine(answer);
    }

    String send(String command) throws IOException, InterruptedException {
        return Processes.output(Processes.molt(workload.folder, command));
    }

    /** Returns the milliseconds until the command's reply, which has that text. */
    double time(String command, String answer) throws Exception {
        return Timing.millis(() -> type(command, answer));
    }

    /** The megabytes that a full collection leaves. */
    double liveHeap() throws IOException, InterruptedException {
        String jcmd = Processes.tool("jcmd");
        String[] words = Processes.output(new ProcessBuilder(jcmd, String.valueOf(process.pid()), "GC.class_histogram"))
                .strip()
                .split("\\s+");
        return Long.parseLong(words[words.length - 1]) / 1e6;
    }

    Duration processorTime() {
        return process.info().totalCpuDuration().orElseThrow();
    }

    @Override
    public void close() throws InterruptedException {
        process.destroy();
        process.waitFor();
    }

    private String awaitLine(String text) throws IOException {
        String line = output.readLine();
        while (line != null && !line.startsWith("error") && !line.contains(text)) {
            line = output.readLine();
        }
        if (line == null || line.startsWith("error")) {
            process.destroy();
            throw new IllegalStateException("The engine did not say '" + text + "', but: " + line);
        }
        return line;
    }
}
