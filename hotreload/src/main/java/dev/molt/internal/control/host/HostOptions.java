package dev.molt.internal.control.host;

import dev.molt.hook.AssetListener;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The options that a host has chosen for its engine. {@code HotReload.Builder} explains each.
 *
 * @param scene null for the one that molt.json names
 * @param timeLimit null for the one that molt.json sets
 * @param onQuit null to make the {@code quit} command fail
 */
public record HostOptions(
        List<Object> hostObjects,
        @Nullable String scene,
        boolean watch,
        boolean swapOnly,
        @Nullable Duration timeLimit,
        Consumer<String> log,
        AssetListener onAssetChanged,
        boolean control,
        @Nullable Runnable onQuit) {}
