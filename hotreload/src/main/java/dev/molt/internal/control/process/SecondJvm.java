package dev.molt.internal.control.process;

import dev.molt.MoltException;
import dev.molt.internal.core.display.FirstThread;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the molt program in a second process, with the same Java installation and JVM flags as this one. */
public final class SecondJvm {
    private static final String JAR = "molt.jar";

    private SecondJvm() {}

    /**
     * Records this process's class path as the jar to start. Only the molt program calls this, as a host's class path
     * would start the host's game again. The path is kept exactly as the launcher wrote it, which on Windows is a form
     * that the JDK can load an agent from.
     */
    public static void startFromClassPath() {
        System.setProperty(JAR, System.getProperty("java.class.path"));
    }

    public static List<String> ownFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    /**
     * As {@link #with}, but without the debugger's flags. This process keeps its debug port, so a second JVM could not
     * open it.
     */
    public static ProcessBuilder undebugged(List<String> arguments) {
        ProcessBuilder builder = with(List.of(), arguments);
        builder.command().removeIf(word -> word.matches("(-agentlib:|-Xrun)jdwp.*"));
        return builder;
    }

    public static ProcessBuilder with(List<String> moreFlags, List<String> arguments) {
        String jar = System.getProperty(JAR);
        if (jar == null) {
            throw new MoltException(
                    "This needs a second process of Molt, which a host cannot start. Do it under 'molt run'.");
        }
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        if (FirstThread.runsMain()) {
            // The java launcher consumes this flag itself, so ownFlags() does not include it.
            command.add("-XstartOnFirstThread");
        }
        command.addAll(ownFlags());
        command.addAll(moreFlags);
        // Only -jar acts on the manifest, which asks for the agent and for native access.
        command.addAll(List.of("-jar", jar));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        // The JVM flags in these environment variables are already on the command line, from ownFlags(). Remove the
        // variables, or a Java agent that they name would be loaded twice.
        List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS").forEach(builder.environment()::remove);
        return builder;
    }
}
