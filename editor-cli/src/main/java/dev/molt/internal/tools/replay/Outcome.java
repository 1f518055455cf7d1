package dev.molt.internal.tools.replay;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How one replay fared. {@code failure} is null if it passed. */
public record Outcome(
        String name, String file, Duration time, @Nullable String failure) {}
