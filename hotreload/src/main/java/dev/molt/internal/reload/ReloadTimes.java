package dev.molt.internal.reload;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How long each step of one reload took.
 *
 * @param nanos by step, in order; empty before the first reload
 * @param swapCause the edit that forced a swap; null if nothing was swapped
 */
public record ReloadTimes(
        Map<ReloadStep, Long> nanos, @Nullable String swapCause) {
    static final ReloadTimes NONE = new ReloadTimes(Map.of(), null);
}
