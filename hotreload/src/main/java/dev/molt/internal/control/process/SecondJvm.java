package dev.molt.internal.control.process;

import dev.molt.MoltException;
import dev.molt.internal.core.display.Display;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How the molt program starts itself again: on the same JVM, with the same flags and some more. */
public final class SecondJvm {
    private static final String JAR = "molt.jar";

    private SecondJvm() {}

    /**
     * The molt program says that the class path is its own jar. A host's class path would start the host's game again.
     * The path is kept as the launcher spelled it, which on Windows is a form that the JDK can load an agent from.
     */
    public static void startFromClassPath() {
        System.setProperty(JAR, System.getProperty("java.class.path"));
    }

    public static List<String> ownFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    /** For work that runs beside this process, whose debug port a second JVM could not open. */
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
        if (Display.isOnFirstThread()) {
            // The java command keeps this flag to itself, so the JVM does not list it.
            command.add("-XstartOnFirstThread");
        }
        command.addAll(ownFlags());
        command.addAll(moreFlags);
        // Only -jar acts on the manifest, which asks for the agent and for native access.
        command.addAll(List.of("-jar", jar));
        command.addAll(arguments);
        ProcessBuilder builder = new ProcessBuilder(command);
        // What these variables say is among this JVM's flags already, and an agent must not be loaded twice.
        List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS").forEach(builder.environment()::remove);
        return builder;
    }
}
