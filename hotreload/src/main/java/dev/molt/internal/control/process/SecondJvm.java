package dev.molt.internal.control.process;

import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How this program starts itself again: on the same JVM, with the same flags and some more. */
public final class SecondJvm {
    private SecondJvm() {}

    public static List<String> ownFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    /** For work that runs beside this process, whose debug port a second JVM could not open. */
    public static ProcessBuilder undebugged(List<String> arguments) {
        ProcessBuilder builder = new ProcessBuilder(commandLine(List.of(), arguments).stream()
                .filter(word -> !word.matches("(-agentlib:|-Xrun)jdwp.*"))
                .toList());
        // What these variables say is among this JVM's flags already.
        List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS").forEach(builder.environment()::remove);
        return builder;
    }

    public static List<String> commandLine(List<String> moreFlags, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ownFlags());
        command.addAll(moreFlags);
        // Only -jar acts on the manifest, which asks for the agent and for native access.
        command.addAll(List.of("-jar", System.getProperty("java.class.path")));
        command.addAll(arguments);
        return command;
    }
}
