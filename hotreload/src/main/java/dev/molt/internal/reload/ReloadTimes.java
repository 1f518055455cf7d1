package dev.molt.internal.reload;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where one reload's time went.
 *
 * @param nanos by step, in order; empty before the first reload
 * @param swapCause the edit that made it a swap; null if it was none
 */
public record ReloadTimes(
        Map<ReloadStep, Long> nanos, @Nullable String swapCause) {
    static final ReloadTimes NONE = new ReloadTimes(Map.of(), null);
}
