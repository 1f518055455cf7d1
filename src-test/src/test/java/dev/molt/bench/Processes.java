package dev.molt.bench;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;

/** The programs that benchmarks start, all on the JDK that runs the benchmark. */
final class Processes {
    private Processes() {}

    static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }

    /** A JVM with this one's class path, and the collector that the launcher chooses. */
    static ProcessBuilder jvm(Class<?> main, String... arguments) {
        ProcessBuilder jvm = new ProcessBuilder(
                tool("java"),
                "-XX:+UseG1GC",
                "-Dmolt.root=" + System.getProperty("molt.root"),
                "-cp",
                System.getProperty("java.class.path"),
                main.getName());
        jvm.command().addAll(List.of(arguments));
        return jvm;
    }

    /** The checkout's launcher, as people run it. */
    static Path checkout() {
        return Path.of(System.getProperty("molt.root"), "molt");
    }

    static ProcessBuilder molt(Path project, String... arguments) {
        return molt(checkout(), project, arguments);
    }

    static ProcessBuilder molt(Path launcher, Path project, String... arguments) {
        ProcessBuilder molt = new ProcessBuilder(launcher.toString(), "-C", project.toString());
        molt.command().addAll(List.of(arguments));
        molt.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return molt;
    }

    /** Runs it to its end, and returns what it printed. */
    static String output(ProcessBuilder program) throws IOException, InterruptedException {
        Process process = program.redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(program.command().get(0) + " failed: " + output);
        }
        return output;
    }
}
