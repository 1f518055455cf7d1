package dev.molt.internal.core.tiled;

import dev.molt.Color;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A layer of a map. Tiled's group layers are flattened: a group's style is merged into each of its layers. */
public sealed interface Layer permits TileLayer, Layer.Image, Layer.ObjectGroup {
    /**
     * Where and how a layer is drawn.
     *
     * @param tint the layer's tint colour, with its opacity multiplied into the alpha
     * @param actorLayer the {@code Actor.layer()} in which this Tiled layer is drawn; null to use that of the map's
     *     actor
     */
    record Style(
            boolean visible,
            Color tint,
            float offsetX,
            float offsetY,
            float parallaxX,
            float parallaxY,
            @Nullable Integer actorLayer) {}

    record Image(String name, Style style, @Nullable MapImage image, boolean repeatX, boolean repeatY)
            implements Layer {}

    /** {@code figures} are the visible tile and text objects, in drawing order. */
    record ObjectGroup(String name, Style style, List<TiledObject> objects, List<Figure> figures) implements Layer {}

    String name();

    Style style();
}
