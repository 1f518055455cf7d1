package dev.molt.internal.control.host;

import dev.molt.MoltException;
import dev.molt.internal.control.command.Printable;
import dev.molt.internal.control.command.ProgramCommands;
import dev.molt.internal.control.protocol.ControlServer;
import dev.molt.internal.core.project.AtomicFile;
import dev.molt.internal.core.project.Project;
import dev.molt.internal.core.report.Log;
import dev.molt.internal.core.script.StackText;
import dev.molt.internal.graph.access.Agent;
import dev.molt.internal.reload.LiveProgram;
import dev.molt.internal.reload.agent.AgentOptions;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.instrument.Instrumentation;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.FutureTask;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Starts Molt inside a program that has its own {@code main}. The agent's jar calls it by reflection, in a class
 * loader that the program cannot see. Whatever fails here, the program runs.
 */
public final class ProgramAgent {
    private ProgramAgent() {}

    /**
     * Sets up hot reload, and returns once the program's {@code main} may begin. Call it on a daemon thread, so that
     * the threads which it starts are daemons too.
     */
    public static void start(@Nullable String flagOptions, Instrumentation instrumentation) {
        // Log through a separate stream, as the user's program may replace System.err or hold its lock.
        PrintStream err = new PrintStream(new FileOutputStream(FileDescriptor.err), true, StandardCharsets.UTF_8);
        Log log = new Log();
        log.listen(entry -> err.println(Printable.text("molt: " + entry)));
        try {
            requirePlainLaunch();
            Agent.premain(flagOptions, instrumentation);
            AgentOptions options = AgentOptions.parse(flagOptions);
            Project project = Project.at(options.project());
            hideFromGit(project);
            // A CompletableFuture would start the common ForkJoinPool, which main may want to configure first.
            FutureTask<@Nullable ControlServer> claimed = new FutureTask<>(() -> claim(project, log));
            new Thread(claimed, "molt-socket").start();
            Supplier<LiveProgram> rest;
            try {
                rest = LiveProgram.launch(project, options, instrumentation, log);
            } catch (Throwable failure) {
                // The launch has failed, so close the command socket. Otherwise clients would connect, and wait for a
                // reply that never comes.
                Optional.ofNullable(claimed.get()).ifPresent(ControlServer::close);
                throw failure;
            }
            ControlServer server = claimed.get();
            Thread thread = new Thread(() -> finish(rest, server, log), "molt-start");
            thread.setUncaughtExceptionHandler(
                    (ended, fault) -> log.error("Saves are not applied, because of a fault in Molt: " + fault));
            thread.start();
        } catch (MoltException refusal) {
            log.error(refusal.getMessage() + " The program runs without hot reload.");
        } catch (Throwable fault) {
            log.withStack(
                    Log.Level.ERROR,
                    "The program runs without hot reload, because of a fault in Molt.",
                    StackText.of(fault));
        }
    }

    private static void finish(Supplier<LiveProgram> rest, @Nullable ControlServer server, Log log) {
        LiveProgram program = rest.get();
        if (server != null) {
            server.serve(new ProgramCommands(program)::execute, () -> {}, log);
        }
    }

    /**
     * Takes the project's lock and opens the command socket, or logs a warning and returns null if that fails. This
     * happens before {@code main}, so that a command which is sent right after the launch waits for Molt's start-up
     * instead of finding no engine.
     */
    private static @Nullable ControlServer claim(Project project, Log log) {
        try {
            ControlServer server = ControlServer.claim(project);
            Runtime.getRuntime().addShutdownHook(new Thread(server::close, "molt-shutdown"));
            return server;
        } catch (MoltException taken) {
            log.warn("Saves are applied, but this process takes no commands. " + taken.getMessage());
            return null;
        }
    }

    private static void requirePlainLaunch() {
        if (System.getProperty("jdk.module.main") != null) {
            throw new MoltException(
                    "The agent cannot patch a named module. Launch the program with -cp in place of -p and -m.");
        } else if (System.getProperty("java.system.class.loader") != null) {
            throw new MoltException(
                    "The agent needs the JDK's own application class loader. Leave out -Djava.system.class.loader.");
        } else if (ClassLoader.getSystemResource("dev/molt/Component.class") != null) {
            throw new MoltException(
                    "This program has Molt on its class path. Pass -javaagent: with the molt-hotreload jar instead.");
        }
    }

    private static void hideFromGit(Project project) {
        Path file = project.state().resolve(".gitignore");
        try {
            if (!Files.exists(file)) {
                AtomicFile.write(project, file, "*\n".getBytes(StandardCharsets.UTF_8));
            }
        } catch (IOException readOnly) {
            // Ignore the failure. If .gitignore cannot be written, neither can the cache that it would hide from Git.
        }
    }
}
