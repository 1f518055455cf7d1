package dev.molt.internal.tools.cli;

import dev.molt.internal.reload.classpath.ClassPath;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How this program starts itself again: on the same JVM, with the same flags and some more. */
final class SecondJvm {
    private SecondJvm() {}

    static List<String> ownFlags() {
        return ManagementFactory.getRuntimeMXBean().getInputArguments();
    }

    static List<String> commandLine(List<String> moreFlags, List<String> arguments) {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ownFlags());
        command.addAll(moreFlags);
        // Only -jar acts on the manifest, which asks for the agent and for native access.
        command.addAll(List.of("-jar", ClassPath.locationOf(Main.class).toString()));
        command.addAll(arguments);
        return command;
    }
}
