package dev.molt.internal.core.tiled;

import dev.molt.Color;
import org.jspecify.annotations.Nullable;

/**
 * An image that a tile set, tile or image layer shows.
 *
 * @param asset its name in assets/
 * @param transparent the colour whose pixels are not drawn
 */
public record MapImage(String asset, @Nullable Color transparent) {}
