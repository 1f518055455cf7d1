package dev.molt.internal.reload.guard;

import java.lang.management.ManagementFactory;

/** Tells whether this JVM lets a debugger attach. */
public final class Debugger {
    private static final boolean ATTACHABLE = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
            .anyMatch(argument -> argument.contains("jdwp"));

    private Debugger() {}

    public static boolean isAttachable() {
        return ATTACHABLE;
    }
}
