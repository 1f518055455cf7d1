package dev.molt.internal.tools.cli;

import dev.molt.MoltException;
import dev.molt.internal.control.process.SecondJvm;
import dev.molt.internal.control.protocol.ControlAddress;
import dev.molt.internal.control.protocol.ControlClient;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.editor.console.Progress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** {@code molt run --detach}: the same command in a process of its own, which outlives this terminal. */
final class Detached {
    private static final long POLL_MILLIS = 50;

    private Detached() {}

    static int start(Project project, List<String> jvmFlags, MoltCommand top) {
        Path output = project.state().resolve("output");
        try (Progress progress = Progress.start(top.streams, "Starting")) {
            project.makeFolder(project.state());
            Process engine = inTheBackground(jvmFlags, top.arguments)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
            engine.getOutputStream().close();
            while (!engine.waitFor(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                ControlClient.Answer status =
                        ControlClient.send(ControlAddress.of(project.root()), List.of("status"), top.json);
                if (status != null && status.exitCode() == 0) {
                    progress.close();
                    top.streams
                            .err()
                            .println("Running in the background as process " + engine.pid() + "; its output goes to "
                                    + output + ". End it with 'molt -C DIR quit'.");
                    top.streams.out().println(status.text());
                    return 0;
                }
            }
            progress.close();
            top.streams.err().write(Files.readAllBytes(output));
            return engine.exitValue();
        } catch (IOException | InterruptedException e) {
            throw new MoltException(
                    "The engine cannot be started in the background: " + e + ". Run it without --detach.", e);
        }
    }

    private static ProcessBuilder inTheBackground(List<String> jvmFlags, List<String> arguments) {
        ProcessBuilder builder = SecondJvm.with(
                jvmFlags,
                arguments.stream()
                        .filter(argument -> !argument.matches("--detach(=.*)?"))
                        .toList());
        // Start the engine through setsid or nohup, so that closing the terminal (SIGHUP) does not end it.
        Stream.of("/usr/bin/setsid", "/usr/bin/nohup")
                .map(Path::of)
                // isAbsolute() rules out Windows, where a path such as /usr/bin/nohup lacks a drive letter.
                .filter(tool -> tool.isAbsolute() && Files.isExecutable(tool))
                .findFirst()
                .ifPresent(tool -> builder.command().add(0, tool.toString()));
        return builder;
    }
}
