package dev.molt.internal.core.sheet;

import dev.molt.MoltException;
import dev.molt.World;
import dev.molt.internal.core.rewind.NotRewound;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a world's parsed sheets, so that a crowd of sprites shares one. The bytes always come from
 * {@link World#asset}, so a frame that is run again gets the file as it was when that frame first ran.
 */
@NotRewound
public final class SheetCache {
    /**
     * The result of parsing one version of a sheet's file. If {@code content} is invalid, {@code sheet} is the last
     * valid version, or null if there was none.
     */
    private static final class Version {
        byte @Nullable [] content;

        @Nullable
        SpriteSheet sheet;

        List<String> warnings = List.of();
    }

    private final Map<String, Version> versions = new HashMap<>();

    /** Returns the sheet's last good version, or null if it has had none. Each fault gets one warning. */
    public @Nullable SpriteSheet load(World world, String asset) {
        Version version = versions.computeIfAbsent(asset, unused -> new Version());
        if (!world.index(SheetsOfPass.class, unused -> new SheetsOfPass()).add(asset)) {
            return version.sheet;
        }
        try {
            byte[] content = world.asset(asset);
            if (!Arrays.equals(content, version.content)) {
                version.content = content;
                version.warnings = parse(asset, content, version);
            }
            version.warnings.forEach(world::warn);
        } catch (MoltException unreadable) {
            world.warn(describe(unreadable, version));
        }
        return version.sheet;
    }

    /** Parses the content, and returns the warnings to log. It sets {@code into.sheet} only if the content is valid. */
    private static List<String> parse(String asset, byte[] content, Version into) {
        try {
            into.sheet = SheetReader.read(asset, content);
            return into.sheet.warnings();
        } catch (MoltException bad) {
            return List.of(describe(bad, into));
        }
    }

    private static String describe(MoltException problem, Version version) {
        return problem.getMessage()
                + (version.sheet == null
                        ? " Its sprites show a placeholder."
                        : " The sheet's last good version stays.");
    }
}
