package dev.molt.internal.control.host;

import dev.molt.hook.AssetListener;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What a host has asked of its engine. {@code HotReload.Builder} explains each.
 *
 * @param scene null for the one that molt.json names
 * @param timeLimit null for the one that molt.json sets
 * @param onQuit null to refuse that command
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
