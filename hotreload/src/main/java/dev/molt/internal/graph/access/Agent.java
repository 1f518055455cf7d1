package dev.molt.internal.graph.access;

import java.lang.instrument.Instrumentation;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * Where the JVM hands Molt its {@link Instrumentation}: for {@code java -jar molt.jar} because the manifest asks, and
 * for a host through {@code -javaagent}.
 */
public final class Agent {
    private static final AtomicReference<@Nullable Instrumentation> GIVEN = new AtomicReference<>();

    private Agent() {}

    public static void premain(@Nullable String options, Instrumentation instrumentation) {
        GIVEN.set(instrumentation);
    }

    public static void agentmain(@Nullable String options, Instrumentation instrumentation) {
        GIVEN.set(instrumentation);
    }

    /** Null in a JVM that was started without the agent. */
    public static @Nullable Instrumentation instrumentation() {
        return GIVEN.get();
    }
}
