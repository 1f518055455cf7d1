package dev.molt.internal.core.project;

import dev.molt.internal.core.rewind.NotRewound;
import org.jspecify.annotations.Nullable;

/**
 * A mouse cursor, and the pixel of it that points.
 *
 * @param asset null for the system's arrow
 */
@NotRewound
public record CursorImage(@Nullable String asset, int hotspotX, int hotspotY) {
    public static final CursorImage ARROW = new CursorImage(null, 0, 0);
}
